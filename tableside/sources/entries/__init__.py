"""Stat blocks, read from pages as the rows of a table."""
