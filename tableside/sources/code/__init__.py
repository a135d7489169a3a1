"""A project's Python, and the fights that need none."""
