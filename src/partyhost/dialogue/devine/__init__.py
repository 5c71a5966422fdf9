"""Hosting Devine The Sogne."""
