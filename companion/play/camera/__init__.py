"""The table's camera: which source it is, and what the screens are shown of it."""
