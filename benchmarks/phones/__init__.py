"""Measures how soon a tap on one phone shows on every page."""
