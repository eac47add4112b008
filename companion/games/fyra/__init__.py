"""Fyra: a pile of four-cornered tiles."""
