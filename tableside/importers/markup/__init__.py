"""What the readers of text, and their dialects, share."""
