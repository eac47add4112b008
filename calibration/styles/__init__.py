"""Random styles for each game's pieces, since those of the boxed games are not known."""
