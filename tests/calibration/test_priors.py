import pytest

from calibration.fitting.priors import faults

ADD, MOVE = ({"event": kind, "player": 0} for kind in ("add", "move"))
TRUTH = {"events": [ADD | {"from": 1, "left": 2}, MOVE | {"from": 3, "left": 4}]}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([ADD, MOVE], 0),
        ([ADD], 1),
        ([ADD, MOVE | {"player": 1}], 2),
        ([ADD, MOVE, {"event": "question"}], 0.2),
        ([ADD, ADD, {"event": "takeback", "mended": True}, MOVE | {"mended": True}], 0.4),
    ],
)
def test_a_replays_faults_are_counted_once_its_mends_are_made(lines, expected):
    assert faults(TRUTH, lines) == pytest.approx(expected)
