"""A file's bytes as a rectangle of cells, or as settings."""
