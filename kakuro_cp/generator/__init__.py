"""Makes puzzles: first a pattern of black cells, and then digits, whose sums become the clues.

Simulated annealing changes the digits until the techniques of the chosen grade solve the puzzle.
"""
