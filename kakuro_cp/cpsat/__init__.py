"""The CP-SAT engine. `build`, `model` and `export.targets` do not import OR-Tools until used."""
