"""The ways to state a puzzle to CP-SAT: one module each, listed in `cpsat.build`.

One named method posts each rule. A cell's variable is its index in `Puzzle.cells`, so a run's
variables are its `indices`. `redundant` holds what `tables` and `boolean` share.
"""
