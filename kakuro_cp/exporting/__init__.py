"""Writes the CP-SAT model for people and for other solvers, and reads those solvers' answers."""
