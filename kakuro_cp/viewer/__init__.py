"""Web pages that play frames on a grid: the model, a search, or a walk of hints."""
