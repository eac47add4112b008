"""What every game's referee is given, and builds its hypotheses from."""
