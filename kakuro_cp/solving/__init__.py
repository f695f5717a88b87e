"""Chooses engines, runs them, and verifies what they return."""
