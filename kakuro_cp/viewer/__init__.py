"""A web page that steps through states of a grid, to show a model, a search or hints."""
