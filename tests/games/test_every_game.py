"""What holds for every game in the registry."""

import json
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

import companion
from companion.games import BOXED, NAMES, load
from companion.games.engine import Illegal, Malformed
from companion.games.setup import describe, make_setup
from companion.scorekeeping.session import Session
from companion.words.message import Message
from tests.english import english

JUNK = [None, True, -1, 0, 1, 2, 7, 10**30, 1.5, "", "red", "N", "fox:1/3", [], [[]], [1, 2], {}, {"event": []}]
CORRECTIONS = [{"event": "finish"}, {"event": "pile", "count": 0}, {"event": "pile", "count": 9}]
CORRECTIONS += [{"event": "turn", "player": 1}, {"event": "score", "player": 0, "score": 3}]


def any_setup(game, players, rng):
    return make_setup(
        game, players, {option.name: rng.choice(option.choices[:3])[0] for option in load(game).rules.OPTIONS}
    )


@cache
def one_game(game):
    setup = make_setup(game, 3)
    return setup, [event.to_json() for event in load(game).playout(setup, Random(1))]


def events_in(view):
    if isinstance(view, dict) and isinstance(view.get("event"), str):
        yield view
    elif isinstance(view, dict | list):
        for inner in view.values() if isinstance(view, dict) else view:
            yield from events_in(inner)


def spoiled(value, rng):
    """A copy with one part, at any depth, replaced by junk."""
    if isinstance(value, dict) and value and rng.random() < 0.9:
        key = rng.choice(list(value))
        return {**value, key: spoiled(value[key], rng)}
    if isinstance(value, list) and value and rng.random() < 0.7:
        index = rng.randrange(len(value))
        return [*value[:index], spoiled(value[index], rng), *value[index + 1 :]]
    return rng.choice(JUNK)


@pytest.mark.parametrize(("game", "players"), [(game, count) for game in NAMES for count in load(game).rules.PLAYERS])
def test_a_random_game_is_legal_throughout_and_ends(game, players):
    rules, views, rng = load(game).rules, load(game).views, Random(players)
    setup = any_setup(game, players, rng)
    state = rules.start(setup)
    for number, event in enumerate(load(game).playout(setup, rng)):
        before, unchanged = state, number % 15 or repr(state)
        state = rules.apply(before, json.loads(json.dumps(event.to_json())))
        assert state.turn is None or 0 <= state.turn < players
        assert isinstance(views.announce(before, event, state), Message)
        if number % 15 == 0:
            assert repr(before) == unchanged
            view = english(views.view(state))
            assert view["prompt"] and view["pile"] >= 0
            assert [player["score"] for player in view["players"]] == rules.scores(state)
            assert english(views.look(view["table"]))["summary"]
            for move in [*rules.moves(state), *events_in(view)]:
                rules.apply(state, move)
    assert rules.outcome(state).text == english(views.view(state))["result"]
    assert bool(rules.outcome(state).winners) == (players > 1)
    assert rules.moves(state) == []


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_junk_forced_moves_and_corrections_never_break_a_game(game, seed):
    rng, (setup, events) = Random(seed), one_game(game)
    session, refused = Session(load(game), setup), 0
    for event in events[:70]:
        view = english(session.view())
        offered = [*events_in(view), *CORRECTIONS, {"event": "table", **view["table"]}]
        tries = [spoiled(event, rng), spoiled(rng.choice(offered), rng), rng.choice(offered), rng.choice(events)]
        for attempt in [rng.choice(tries), event]:
            try:
                session.play(
                    {**attempt, "force": True} if isinstance(attempt, dict) and rng.random() < 0.7 else attempt
                )
            except (Illegal, Malformed) as error:
                refused += bool(str(error))
        json.dumps(english(session.hints()))
        if session.outcome and rng.random() < 0.7:
            with suppress(Illegal):
                session.undo()
    assert refused and session.moves


@pytest.mark.parametrize("game", NAMES)
def test_a_game_is_listed_as_boxed_if_it_has_what_that_promises(game):
    assert [bool(load(game).judge), bool(load(game).robot)] == [game in BOXED] * 2


@pytest.mark.parametrize("game", BOXED)
def test_the_judge_answers_or_refuses_whatever_it_is_given(game):
    rng, (setup, events), judge = Random(0), one_game(game), load(game).judge
    session = Session(load(game), setup)
    session.play(*events[:9])
    position, answered = english(session.view())["table"] | {"tile": ["red"] * 4}, 0
    assert judge.summary(judge.judge(position))
    for _ in range(300):
        with suppress(Malformed):
            answered += bool(judge.summary(judge.judge(spoiled(position, rng))))
    assert 0 < answered < 300


@pytest.mark.parametrize("game", NAMES)
def test_the_start_screen_can_offer_it(game):
    shown = english(describe(game))
    assert shown["title"] and len(" ".join(shown["how_to_play"])) < 800
    for option in shown["options"]:
        for choice in option["choices"]:
            setup = make_setup(game, shown["max_players"], {option["name"]: str(choice["value"])})
            assert setup.options[option["name"]] == choice["value"]


@pytest.mark.parametrize(
    ("players", "options", "why"),
    [
        (2, {}, "3 to 6 players"),
        (["Ann", "ann ", "Bo"], {}, "same name"),
        (["x" * 41, "Ann", "Bo"], {}, "at most 40"),
        ([1, 2, 3], {}, "must be text"),
        ("Ann", {}, "list of names"),
        (3, {"goal": 4}, "How many points"),
        (3, {"jokers": "yes"}, "no such house rule"),
    ],
)
def test_a_bad_setup_is_explained(players, options, why):
    with pytest.raises(Malformed, match=why):
        make_setup("fairy", players, options)


def test_names_are_tidied():
    assert make_setup("fyra", [" Zoe\u0308\n", "", "a\0\ud800b"]).players == ("Zoë", "Player 2", "a b")


def test_rules_and_storage_load_no_camera_or_web_library():
    script = "import sys, companion.storage.export, companion.games as games\nlist(map(games.load, games.NAMES))\n"
    script += "print({'cv2', 'numpy', 'flask'} & set(sys.modules))"
    root = Path(companion.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", script], text=True, cwd=root).strip() == "set()"
