"""Which pictures the pipeline has read, and what it gives the reader to build on."""

import cv2
import numpy as np

from companion.sources.source import Frame
from companion.tracking.pipeline import Pipeline
from companion.vision.reading import Reading

CLOTH = cv2.resize(np.random.default_rng(0).integers(70, 140, (36, 64, 3), np.uint8), (640, 360), interpolation=0)


def watch(read, changes_at, seconds):
    """A spot comes and goes by itself at these tenths of a second."""
    pipeline = Pipeline(read)
    for tenth in range(10 * seconds):
        picture = CLOTH.copy()
        if sum(change <= tenth for change in changes_at) % 2:
            cv2.circle(picture, (320, 180), 12, (255, 255, 255), -1)
        pipeline.feed(Frame(picture, tenth / 10))
    return pipeline


def test_a_table_that_keeps_stirring_with_no_arm_and_nothing_new_is_seldom_read_but_read_last_as_it_ends():
    readings = []

    def read(picture, earlier):
        readings.append(Reading(picture, "ok"))
        return readings[-1]

    last = watch(read, range(10, 102, 4), 13).reading
    assert len(readings) <= 11
    assert (last.picture[180, 320] > 200).all()


def test_a_reading_that_may_have_missed_something_is_not_built_on():
    built_on = []

    def read(picture, earlier):
        built_on.append(earlier and earlier.table["number"])
        return Reading(picture, "unsure" if len(built_on) == 2 else "ok", table={"number": len(built_on)})

    watch(read, (10, 20, 30), 4)
    assert built_on == [None, 1, 1, 3]
