"""Practice tables of each game."""
