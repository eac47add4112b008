"""The measuring tools must be able to show a fault."""

import numpy as np

from calibration.validation import networks, readers
from calibration.validation.tables import table


def test_a_sure_reading_that_differs_from_the_answer_counts_as_wrong(monkeypatch):
    picture, pack, _ = table("refused", "home", 0)
    assert readers.outcome("refused", "home", 0) == "right"
    monkeypatch.setattr(readers, "table", lambda *_: (picture, pack, {"cards": []}))
    assert readers.outcome("refused", "home", -1) == "wrong"


def test_a_confidence_that_is_not_earned_shows(monkeypatch):
    monkeypatch.setattr(readers, "_judged", lambda name, *_: ("ok", 0.95, name == "fyra"))
    assert ["90% to 99%", "18", "3"] in list(readers.confidence(range(1)))


def test_a_network_that_marks_nothing_notices_no_hand(monkeypatch):
    monkeypatch.setattr(networks, "hands_in", lambda _: np.zeros((32, 32), bool))
    _, *rows = networks.hands(range(1))
    assert {row[1] for row in rows} == {"0.0%"}
