"""Pictures of puzzles and of measurements. matplotlib is imported only when one is drawn."""
