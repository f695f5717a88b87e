"""What a job may spend: time, work and memory."""
