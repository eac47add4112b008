"""Each puzzle is proved again here, by trying every move that the rules allow."""

import json
from collections import Counter
from hashlib import sha256
from itertools import permutations
from random import Random

import pytest

from companion.cli import main
from companion.games import load
from companion.games.common.events import parse
from companion.games.fairy import puzzles as fairy
from companion.games.fairy.counting import tally
from companion.games.fairy.rules.events import ShownTile, read_plant
from companion.games.fairy.rules.plant import from_label, house_set, seedling
from companion.games.fyra import puzzles as fyra
from companion.games.fyra.rules.pile import matches, to_table
from companion.games.matchstix import puzzles as matchstix
from companion.games.matchstix.rules import layout
from tests.english import english


def sticks_of(shown):
    return frozenset(layout.between(tuple(start), tuple(end)) for start, end in shown["sticks"])


def fewest_actions(start, card):
    reached, seen = [start], {tuple(layout.pattern(start))}
    for count in range(5):
        if any(layout.matches(shape, card) for shape in reached):
            return count
        after = {tuple(layout.pattern(act.after(shape))) for shape in reached for act in layout.actions(shape)}
        reached = list(map(frozenset, after - seen))
        seen |= after
    return None


def plant_of(shown):
    return read_plant(parse(shown["tiles"], tuple[ShownTile, ...]))


def grown(plant, tiles):
    if not tiles:
        return [plant]
    return [end for place in plant.places_for(tiles[0]) for end in grown(plant.with_tile(*place), tiles[1:])]


@pytest.mark.parametrize("level", matchstix.LEVELS)
def test_a_matchstix_puzzle_takes_just_its_level_of_actions(level, capsys):
    printed = []
    for seed in (0, 1, 2, 0):
        assert main(["puzzle", "matchstix", "--level", str(level), "--seed", str(seed), "--json"]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[3] != printed[1]
    for puzzle in printed[:3]:
        assert fewest_actions(sticks_of(puzzle), sticks_of(puzzle["cards"][0])) == level
        assert load("matchstix").judge.judge(puzzle)["cards"] == [{"matches": False, "distance": level}]


@pytest.mark.parametrize("level", fyra.LEVELS)
def test_a_fyra_puzzle_has_one_four_corner_match(level):
    for seed in range(5):
        assert [fit["overlap"] for fit in load("fyra").judge.judge(fyra.make(level, seed))["matches"]].count(4) == 1


@pytest.mark.parametrize("level", fairy.LEVELS)
def test_a_fairy_puzzle_states_the_most_points_and_needs_all_three_tiles(level):
    for seed in range(2):
        puzzle = fairy.make(level, seed)
        plant, tiles = plant_of(puzzle["plants"][0]), list(map(from_label, puzzle["tiles"]))
        two, three = (max(p.points for some in permutations(tiles, n) for p in grown(plant, some)) for n in (2, 3))
        assert two < three == puzzle["points"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["matchstix", "--level", "5"], "1 to 4"), (["fyra", "--level", "0"], "1 to 3"), (["refused"], "no puzzles")],
)
def test_a_puzzle_that_there_is_not_is_refused(arguments, cause, capsys):
    assert main(["puzzle", *arguments]) == 1
    assert cause in capsys.readouterr().err


def test_a_fyra_puzzle_is_set_by_the_table_and_a_lesser_match_does_not_solve_it():
    puzzle = fyra.make(1, 0)
    pile = {(cell["col"], cell["row"]): cell["colour"] for cell in puzzle["cells"]}
    fits = sorted(matches(pile, tuple(puzzle["tile"])), key=lambda fit: fit.overlap)

    def table(fit=None):
        return to_table(pile | (fit.cells if fit else {})) | {"loose": [] if fit else [puzzle["tile"]]}

    attempt = fyra.follow(fyra.begin(1, 0), table())
    assert (attempt.stage, english(attempt.words)) == (
        "solving",
        "Ready! Lay one tile so that it matches all four corners.",
    )
    attempt = fyra.follow(attempt, table(fits[0]))
    assert (attempt.stage, english(attempt.words)) == (
        "solving",
        "That covers 1. There is a place for 4: take the tile back.",
    )
    assert {mark.place for mark in attempt.differences} == fits[0].cells.keys() - pile.keys()
    attempt = fyra.follow(fyra.follow(attempt, table()), table(fits[-1]))
    assert (attempt.stage, attempt.asks_where) == ("solving", True)  # the tile may just have been taken away
    assert {
        cell for cell in pile if fyra.follow(attempt, table(fits[-1]) | {"pointed": cell}).stage == "solved"
    } == set(fits[-1].cells)


def test_a_fairy_puzzle_is_solved_by_following_its_hints():
    attempt = fairy.begin(2, 0)
    plant = plant_of(attempt.puzzle["plants"][0])
    for words in ("Ready!", "Good! 2 tiles", "Good! 1 tile"):
        attempt = fairy.follow(attempt, {"plants": [plant.to_json()]})
        assert english(attempt.words).startswith(words)
        (mark,) = attempt.hint.marks
        plant = plant.with_tile(mark.place, from_label(mark.art))
    assert fairy.follow(attempt, {"plants": [plant.to_json()]}).stage == "solved"
    assert fairy.follow(fairy.begin(2, 0), {"plants": [plant.to_json()]}).stage == "setting"  # no credit for a copy


def test_a_level_and_a_seed_give_the_fairy_puzzle_that_they_always_gave():
    puzzles = [fairy.make(level, seed) for level in fairy.LEVELS for seed in range(4)]
    assert sha256(json.dumps(puzzles).encode()).hexdigest().startswith("b9f62fada1b0bc81")


@pytest.mark.parametrize("seed", range(8))
def test_the_quick_tally_of_fairy_ways_agrees_with_the_rules(seed):
    rng, plant = Random(seed), seedling()
    *tiles, first, second = rng.sample([tile for tile in house_set() if len(tile.buds) == 2], 5)
    for tile in (from_label("stem:ESW"), first, second):
        plant = plant.with_tile(*rng.choice(plant.places_for(tile)))
    ends = [
        {frozenset(end.tiles.items()): end.points for some in permutations(tiles, n) for end in grown(plant, some)}
        for n in range(4)
    ]
    assert tally(plant, tiles) == (Counter(ends[3].values()), max(max(some.values()) for some in ends[:3]))
