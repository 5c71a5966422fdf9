"""How well and how fast the host hears. scripts/bench-hearing runs it; docs/hearing.md has the figures."""
