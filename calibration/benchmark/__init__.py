"""Measures the product against its targets for speed and memory."""
