"""Chapters as linked pages and named tables."""
