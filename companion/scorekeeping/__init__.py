"""One game's log, and the session that writes to it."""
