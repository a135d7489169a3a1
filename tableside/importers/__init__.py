"""Books, notes, workbooks and CSV files as a ruleset's pages and tables. `steps.py` lists the steps."""
