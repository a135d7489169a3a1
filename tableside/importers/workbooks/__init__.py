"""Spreadsheets as sheets of displayed text."""
