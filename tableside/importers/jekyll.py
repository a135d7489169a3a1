"""Moved to `frontmatter.py` and `dialects/jekyll.py`."""

from tableside.importers.frontmatter import listed as listed
