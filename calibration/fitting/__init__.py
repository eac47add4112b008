"""Fits the numbers that turn what the networks say into odds."""
