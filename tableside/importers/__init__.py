"""Workbooks and Markdown files as sheets of text, each cell as its author saw it."""
