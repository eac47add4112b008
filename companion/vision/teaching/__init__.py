"""Learning a family's pieces: label files, teaching photos, and the pack that keeps them."""
