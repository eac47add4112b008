"""What generated scenes share: tables, lamps, a camera, clutter and hands."""
