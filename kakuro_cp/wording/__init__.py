"""Numbers, lists and tables as people read them, and users' text made safe to print."""
