"""What every game's rules are built from."""
