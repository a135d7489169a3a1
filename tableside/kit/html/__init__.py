"""Forms and results as HTML. The same code makes them at build time and in the browser."""
