"""A web page that plays frames on a grid. The model, a search and a walk of hints each use it."""
