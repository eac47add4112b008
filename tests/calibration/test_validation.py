"""The measuring tools must be able to show a fault."""

from pkgutil import resolve_name

import numpy as np
import pytest

from calibration.validation import networks, readers
from calibration.validation.tables import table


@pytest.mark.parametrize("title", readers.FALLBACKS)
def test_each_fallback_that_can_be_switched_off_is_still_there(title):
    assert callable(resolve_name(readers.FALLBACKS[title][1]))


def test_a_sure_reading_that_differs_from_the_answer_counts_as_wrong(monkeypatch):
    picture, pack, _ = table("refused", "home", 0)
    assert readers.outcome("refused", "home", 0) == "right"
    monkeypatch.setattr(readers, "table", lambda *_: (picture, pack, {"cards": []}))
    assert readers.outcome("refused", "home", 0) == "wrong"


def test_a_network_that_marks_nothing_notices_no_hand(monkeypatch):
    monkeypatch.setattr(networks, "hands_in", lambda _: np.zeros((32, 32), bool))
    _, *rows = networks.hands(range(1))
    assert {row[1] for row in rows} == {"0.0%"}
