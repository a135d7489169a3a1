"""Telling a newer edition's changes from the author's own edits."""
