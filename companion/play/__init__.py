"""The table: one owner that takes commands in turn, and the activities that it holds."""
