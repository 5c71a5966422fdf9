"""Decks as files: find, read, check and print them."""
