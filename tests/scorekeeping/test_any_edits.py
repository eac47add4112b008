"""Seeded edits of whole random games, for each game in the registry."""

import os
from contextlib import closing, suppress
from random import Random

import pytest

from companion.games import NAMES, load
from companion.games.engine import Illegal
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.storage.store import Store

SEEDS = range(int(os.environ.get("COMPANION_EDIT_SEEDS", 2)))


def another(session, number, rng):
    """What might have been played in the place of that move: nothing, other dice or tiles, or any legal move."""
    told, legal = session.moves[number - 1].json, session.rules.moves(session.state_at(number - 1))
    if "dice" in told:
        return [told | {"dice": [rng.choice([1, 6]) for _ in told["dice"]]}]
    if "kind" in told:
        legal = [told | {"kind": kind} for kind in ("stem", "thorn", "flower")]
    return [rng.choice(legal)] if legal and rng.random() < 0.6 else []


def afresh(session, events):
    state = session.rules.start(session.setup)
    for event in events:
        state = session.rules.apply(state, event)
    return state


def whole_game(session, rng):
    session.play(*session.game.playout(session.setup, rng))
    return session


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", NAMES)
def test_a_game_is_its_final_moves_played_afresh_and_just_what_the_preview_said(tmp_path, game, seed):
    rng = Random(seed)
    with closing(Store(tmp_path)) as store:
        session = whole_game(store.start(game, make_setup(game, 3)), rng)
        for _ in range(5):
            number, earlier = rng.randint(2, len(session.moves)), session.moves
            events = another(session, number, rng)
            try:
                preview = session.preview(number, *events)
            except Illegal:
                continue
            session.edit(number, *events)
            assert session.state == afresh(session, [event for move in session.moves for event in move.played])
            assert session.rules.scores(session.state) == preview.scores[1]
            dropped = {move.told for move in session.moves if move.skipped}
            named = [move.number for move in earlier if move.told in dropped and not move.skipped]
            assert [move.number for move in preview.dropped if move.was and move.why] == named
            assert not any(move.before.over and "force" in move.played[-1] for move in session.moves if move.event)
            if rng.random() < 0.3:
                session.undo()
                assert [move.state for move in session.moves] == [move.state for move in earlier]
    with closing(Store(tmp_path)) as store:
        assert store.open(session.id).story() == session.story()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", NAMES)
def test_a_move_that_is_changed_and_changed_back_leaves_the_game_as_it_was(game, seed):
    rng = Random(seed)
    session = whole_game(Session(load(game), make_setup(game, 3)), rng)
    end, outcome = session.state, session.outcome
    for _ in range(3):
        number = rng.randint(2, len(session.moves))
        previous, told = (move.json for move in session.moves[number - 2 : number])
        events = another(session, number, rng)
        with suppress(Illegal):
            session.edit(number, *events)
        if session.moves[number - 1 : number] == () or not events:
            session.edit(number - 1, previous, told)
        else:
            session.edit(number, told)
        assert (session.rules.scores(session.state), session.outcome) == (session.rules.scores(end), outcome)
        assert not any(move.skipped for move in session.moves)
