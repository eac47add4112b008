"""What the games share to turn pictures into readings."""
