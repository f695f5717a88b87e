"""Counts solutions without listing them, by dynamic programming over a frontier."""
