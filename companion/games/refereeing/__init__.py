"""What a game tells the tracker, and what the tracker has to say to the family."""
