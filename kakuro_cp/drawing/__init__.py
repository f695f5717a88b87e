"""Pictures of puzzles and of measurements. Only `figures` imports matplotlib, and late."""
