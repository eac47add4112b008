"""Matchstix: six sticks and cards of patterns."""
