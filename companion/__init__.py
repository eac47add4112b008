"""An unofficial camera scorekeeper for tabletop games played with real pieces."""
