"""Phones and the table view: pages on the local network that follow the game."""
