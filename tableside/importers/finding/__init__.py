"""Which of a book's files are read."""
