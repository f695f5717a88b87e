"""What `compare` prints and draws: its tables, its finding, its method and its records."""
