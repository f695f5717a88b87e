"""What a comparison prints and draws: its tables, its finding, its method and its plots."""
