"""One module for each command, with a `run` that takes its arguments and raises TablesideError when it fails."""
