"""Judges puzzles and answers, and says what is wrong with them."""
