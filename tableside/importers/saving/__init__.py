"""A finished book into the project, joined with the author's edits."""
