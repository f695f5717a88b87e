"""Makes puzzles: first a pattern of black cells, and then digits, whose sums become the clues.

Each grade of difficulty allows certain deductions that a player would make. Simulated annealing
changes the digits until such deductions solve the puzzle. Further changes then make it harder,
until the deductions of the grade below are no longer enough.
"""
