"""Each command is a module with a function of the same name. No command imports another."""
