"""Generated pictures and films with their right answers."""
