"""A game in progress, its log and the history of past games."""
