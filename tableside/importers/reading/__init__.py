"""Each file as a chapter."""
