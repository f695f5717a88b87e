"""Numbers, lists and tables for people and for programs, and users' text made safe to print."""
