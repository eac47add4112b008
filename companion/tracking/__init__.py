"""Following a table through time. A frame goes to the watcher, a reader, a referee, and then into the game."""
