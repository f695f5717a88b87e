"""One module a command, holding a function of the same name. None imports another."""
