"""Three other searches that take turns with the main one when it meets many failures."""
