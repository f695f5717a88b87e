"""The logic solver, which solves as a player does, by named techniques and without search.

It tries the easiest technique first, and records each deduction for hints and grades to use.
"""
