"""Messages as typed values, and the one place where they become words."""
