"""How large an author's table may be. The manual's page on tables states the same figures."""

MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_CELLS = 4_000_000
MAX_CELL_LENGTH = 20_000
MAX_WORKBOOK_BYTES = 200_000_000
MAX_SETTINGS_BYTES = 500_000
MAX_FAULTS = 100
"""Reported for one file. More than this have one cause."""
