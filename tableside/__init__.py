"""Tableside: a game's rules, tables and calculators as a searchable offline site."""
