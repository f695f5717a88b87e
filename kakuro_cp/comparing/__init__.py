"""Races solvers on the same puzzles, and judges their answers."""
