"""Measurements of Tableside beside its peers. `python -m benchmarks [NAME ...]` runs them."""
