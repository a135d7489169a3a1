"""The settings that are plain from a book's text."""
