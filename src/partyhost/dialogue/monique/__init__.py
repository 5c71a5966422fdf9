"""Hosting Monique."""
