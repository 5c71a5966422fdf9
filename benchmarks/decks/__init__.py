"""Measures how long a large deck takes to load and to check."""
