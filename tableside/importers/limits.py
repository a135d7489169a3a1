"""How large an import may be. The manual's page on importing states the same figures."""

MAX_CHAPTERS = 10_000
MAX_FILES = 100_000
"""In a folder, of any kind."""
MAX_FOLDER_DEPTH = 20
MAX_TEXT_BYTES = 50_000_000
"""Of all the text files together."""
MAX_DOCUMENT_BYTES = 100_000_000
"""Of a Word file, which holds its pictures."""
MAX_DOCUMENT_TEXT_BYTES = 30_000_000
"""Of its XML, unpacked."""
MAX_NESTING = 100
"""Of elements. A level of a list takes two."""
MAX_INCLUDE_DEPTH = 10
MAX_INCLUDES = 5_000
"""In one chapter."""
