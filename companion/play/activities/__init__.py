"""What the table can be busy with: a game, the demo, a look, a puzzle, a lesson. And what a game needs."""
