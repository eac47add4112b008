"""Grow Fairy Kingdoms: plants of tiles, pruned with dice."""
