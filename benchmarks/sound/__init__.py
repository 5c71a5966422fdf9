"""Measures the host as a table meets it: launch, echo, delay, memory and processor."""
