"""Learning a family's pieces: label files, teaching photos, the pack that keeps them, and matching its faces."""
