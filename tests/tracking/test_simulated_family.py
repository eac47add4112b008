"""Any legal game, shown with moves skipped, places hidden, the view turned, and taps, edits and restarts between."""

import pytest

from companion.games import NAMES
from tests.tracking.family import Family


@pytest.mark.parametrize("photos", [False, True], ids=["film", "photos"])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", NAMES)
def test_the_result_is_the_true_games_and_that_of_playing_the_moves_afresh(name, seed, photos):
    family = Family(name, seed, photos)
    family.play(most=None if seed == 0 else 50)
    rules, session = family.rules, family.session
    assert rules.scores(session.state) == rules.scores(family.true)
    assert session.outcome == rules.outcome(family.true)
    assert family.tracker.best.foul is None
    assert 5 * family.asked <= family.made
    afresh = rules.start(session.setup)
    for event in (event for move in session.moves for event in move.played):
        afresh = rules.apply(afresh, event)
    assert afresh == session.state
