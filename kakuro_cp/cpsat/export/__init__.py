"""The model that is solved, written out: one module a target, listed in `targets`."""
