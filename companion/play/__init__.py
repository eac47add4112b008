"""What goes on at the table: robots, the guide and puzzles."""
