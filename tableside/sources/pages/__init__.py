"""A project's Markdown pages."""
