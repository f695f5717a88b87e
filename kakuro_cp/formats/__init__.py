"""Reading and writing puzzles: one module a format, listed in `registry`."""
