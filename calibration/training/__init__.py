"""What the `train_*` commands share: the practice tables, their targets, and the training loop."""
