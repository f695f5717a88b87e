"""The logic solver: a ladder of named techniques whose steps are data. It never searches."""
