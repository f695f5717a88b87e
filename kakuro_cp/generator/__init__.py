"""Makes puzzles: a layout, then a fill annealed until techniques of one grade solve it."""
