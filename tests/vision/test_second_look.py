"""An unsure table is read again from other views. Which of the two readings stands?"""

from dataclasses import replace

import pytest

from calibration.measuring import examples
from companion.vision import doubts, survey
from companion.vision.reading import Reading


@pytest.fixture(scope="module")
def seen():
    return survey.of(examples.photograph(examples.any_example("fyra", 1), 1, (960, 540)), "cell")


def surest(seen, once, again):
    def read(view):
        status, confidence, cells = again if view.others else once
        return replace(Reading(view.pyramid.levels[0], status), confidence=confidence, table={"cells": cells})

    reading = doubts.surest(seen, read)
    return reading.status, reading.table["cells"]


@pytest.mark.parametrize(
    ("once", "again", "kept"),
    [
        (("ok", 0.91, "a"), ("ok", 0.99, "b"), ("ok", "a")),
        (("unsure", 0.8, "a"), ("ok", 0.95, "a"), ("ok", "a")),
        (("unsure", 0.8, "a"), ("unsure", 0.3, "b"), ("unsure", "a")),
        (("unsure", 0.3, "a"), ("unsure", 0.8, "b"), ("unsure", "b")),
        (("unsure", 0.01, "a"), ("empty", 0, ""), ("empty", "")),
        (("empty", 0, ""), ("unsure", 0.2, "b"), ("empty", "")),
    ],
)
def test_the_surer_reading_stands(seen, once, again, kept):
    assert surest(seen, once, again) == kept


def test_a_second_look_that_contradicts_the_first_is_doubted_the_more_for_the_first_being_nearly_sure(seen):
    def second(first):
        readings = iter(
            Reading(seen.pyramid.levels[0], status, confidence=confidence, table={"cells": status})
            for status, confidence in (("unsure", first), ("ok", 1.0))
        )
        return doubts.surest(seen, lambda _: next(readings)).confidence

    assert 1 > second(0.05) > second(0.6)
