"""The CP-SAT engine. `build`, `model` and `scopes` do not import OR-Tools until it is needed."""
