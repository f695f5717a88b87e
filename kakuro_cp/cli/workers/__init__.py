"""Spreads the jobs of a batch over worker processes."""
