"""The solved model, written for people and for other solvers, and those solvers' answers."""
