"""One evening: set-up, games, undo, pause and saving. It knows no game, room or engine by name."""
