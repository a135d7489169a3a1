"""A project's tables, with their settings."""
