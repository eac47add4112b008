"""Measures the networks and the readers on generated pictures whose seeds no training uses."""

FIRST_SEED = 5_000_000
