"""What outlives the process: saved games, settings and what the host remembers."""
