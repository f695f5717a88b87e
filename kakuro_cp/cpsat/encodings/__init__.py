"""The ways to state a puzzle to CP-SAT: `plain`, `tables` and `boolean`.

An encoding is a function `encode(model, puzzle)`. It posts its variables and constraints on an
empty `CpModel`, and returns the integer variable of each white cell. The other modules here are
helpers that encodings share.

These modules import `cp_model` only for type checking, because importing it loads pandas.
"""
