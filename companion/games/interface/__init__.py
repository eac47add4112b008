"""What a game fills in, and the types of what it gives back."""
