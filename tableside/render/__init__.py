"""A project's tables, calculators and other blocks as HTML. Links in it are still targets: see `kit.links`."""
