"""Holds a recording where a test wants it."""

import math


def play_between(recording, start=0.0, hold=math.inf):
    """Skips the frames before `start`, and waits at `hold` until this is called again. Both are seconds."""

    def offer(frame):
        if frame.time >= recording.span[0]:
            with recording._changed:
                recording._changed.wait_for(lambda: frame.time <= recording.span[1] or recording._stopping.is_set())
            if not recording._stopping.is_set():
                type(recording)._offer(recording, frame)

    with recording._changed:
        recording.span, recording._offer = (start, hold), offer
        recording._changed.notify_all()
