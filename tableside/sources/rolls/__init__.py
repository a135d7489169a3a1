"""Where a table or a text holds dice, and what they select."""
