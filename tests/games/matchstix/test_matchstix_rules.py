from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games import load
from companion.games.matchstix import rules
from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.deck import house_deck
from companion.games.matchstix.rules.layout import line, sticks_json
from tests.drawn import layout_of
from tests.english import english
from tests.games.playing import Game

SQUARE = layout_of("""
    +-+
    | |
    +-+
""")
HOOK = layout_of("""
    +-+-+-+
          |
          +
""")
any_shape = st.integers(1, 6).flatmap(lambda size: st.sampled_from(atlas.shapes(size))).map(frozenset)


def across(x, y=0):
    return [[x, y], [x + 1, y]]


def down(x, y=0):
    return [[x, y], [x, y + 1]]


def card(layout):
    return {"sticks": sticks_json(layout)}


def any_action(game):
    game.state = rules.apply(game.state, rules.moves(game.state)[0])


def test_check_figures():
    assert [len(atlas.shapes(size)) for size in range(1, 7)] == [1, 2, 7, 25, 99, 416]
    in_a_mirror = [len({sticks.pattern(shape, True) for shape in atlas.shapes(size)}) for size in range(1, 7)]
    assert in_a_mirror == [1, 2, 5, 16, 55, 222]
    assert Counter(action.kind for action in sticks.actions(line(5))) == dict(add=14, remove=2, pivot=4, move=18)
    assert Counter(action.kind for action in sticks.actions(SQUARE)) == dict(add=8, remove=4, pivot=8, move=24)
    assert atlas.distance(line(5), SQUARE) == 4


def test_the_house_deck():
    assert Counter((len(card.sticks), card.points) for card in house_deck()) == {(4, 1): 16, (5, 2): 16, (6, 3): 16}
    assert len({sticks.pattern(card.sticks, mirror=True) for card in house_deck()}) == 48


@given(any_shape, any_shape)
def test_the_atlas_agrees_with_the_actions_on_the_table(layout, goal):
    nearest = min(atlas.distance(action.after(layout), goal) for action in sticks.actions(layout))
    assert atlas.distance(layout, goal) == (0 if sticks.matches(layout, goal) else nearest + 1)


def test_a_turn_is_two_actions():
    game = Game("matchstix", 3)
    assert game.do("action", lay=down(0)) == "Ann added a stick. One more action, Ann."
    assert game.do("action", lift=across(4), lay=down(4)) == "Ann pivoted a stick. Bo's turn: two actions."
    assert game.refuses("action", lift=down(0), player=0) == "turn"


def test_illegal_actions():
    game = Game("matchstix", 2)
    assert game.refuses("action", lift=across(2)) == "broken"
    assert game.refuses("action", lay=across(2)) == "taken"
    assert game.refuses("action", lift=down(2)) == "no_stick"
    game.do("action", lift=across(4))
    game.do("action", lift=across(3))
    assert game.refuses("action", lay=across(3)) == "undo"
    game.do("table", **card(line(6)))
    assert game.refuses("action", lay=down(0)) == "no_spare"
    game.do("table", **card(line(1)))
    assert game.refuses("action", lift=across(0)) == game.refuses("action", lift=across(0), lay=across(1)) == "lone"
    assert game.view()["action_counts"] == dict(add=6, remove=0, pivot=4, move=0)


def test_after_a_break_is_accepted_only_mending_it_is_legal():
    game = Game("matchstix", 2)
    game.do("action", lift=across(2), force=True)
    assert {str(move["lay"]) for move in rules.moves(game.state)} == {str(across(2))}


@pytest.mark.parametrize(("mirror", "points", "words"), [("no", 0, "It is the mirror image."), ("yes", 2, "2 points")])
def test_a_mirror_image(mirror, points, words):
    game = Game("matchstix", 2, mirror=mirror)
    game.do("table", **card(HOOK))
    assert words in game.do("claim", player=1, points=2, **card(sticks.turned(sticks.mirrored(HOOK), 1)))
    assert game.scores == [0, points]


def test_a_near_miss_shows_the_stick_that_differs():
    game = Game("matchstix", 2)
    game.do("table", **card(HOOK))
    assert "1 stick is in a different place" in game.do("claim", player=0, **card(line(4)))
    assert game.view()["last_claim"]["extra"] == [down(3)]


def test_who_draws_when():
    game = Game("matchstix", 2)
    assert game.refuses("claim", player=0, points=1) == "too_soon"
    any_action(game)
    game.do("claim", player=0, points=1)
    game.do("claim", player=1, points=1)
    assert (game.state.hands, game.state.fresh, game.state.pile) == ((3, 4), (0, 1), 39)
    any_action(game)
    assert (game.state.hands, game.state.fresh, game.state.pile) == ((4, 4), (1, 0), 38)


def test_points_are_asked_once_and_never_assumed():
    game = Game("matchstix", 2)
    game.do("table", **card(SQUARE))
    assert "How many points" in game.do("claim", player=1, **card(SQUARE))
    game.do("finish")
    assert game.outcome is None
    game.state = rules.apply(game.state, game.view()["buttons"][4]["event"])
    game.do("claim", player=0, **card(SQUARE))
    assert (game.scores, game.outcome.winners) == ([5, 5], (0, 1))


@pytest.mark.parametrize(("actions_before", "actions_after"), [(1, 5), (2, 4)])
def test_after_the_last_card_every_other_player_has_one_turn(actions_before, actions_after):
    game = Game("matchstix", 3)
    game.do("pile", count=1)
    for _ in range(actions_before):
        any_action(game)
    assert "last card" in game.do("claim", player=2, points=1)
    for _ in range(actions_after):
        assert game.outcome is None
        any_action(game)
    assert game.outcome.winners == (2,)
    game.do("claim", player=1, points=3)
    assert game.outcome.winners == (1,)


@pytest.mark.parametrize(("free", "paid"), [("add+pivot", 1), ("remove+move", 1), ("add+remove", 1), ("pivot+move", 2)])
def test_solo_payments_and_a_pivot_costs_no_more_than_a_move(free, paid):
    game = Game("matchstix", 1, free_actions=free)
    game.do("action", lay=down(0))
    game.do("action", lift=across(3), lay=down(3))
    game.do("action", lift=down(0))
    assert (game.state.paid, game.state.pile, game.scores) == (paid, 44 - paid, [-paid])


def test_solo_the_action_that_paid_the_last_card_may_still_score():
    game = Game("matchstix", 1)
    game.do("pile", count=1)
    game.do("action", lift=across(3))
    game.do("claim")
    assert game.scores == [0] and "Damp Match" in game.outcome.text


def test_solo_stops_at_once_when_a_replacement_empties_the_pile():
    game = Game("matchstix", 1)
    game.do("pile", count=1)
    game.do("action", lay=down(0))
    game.do("claim")
    assert (game.refuses("claim"), game.scores) == ("over", [1])


def test_five_ranks():
    ranks = [rules.rank(result) for result in range(-1, 11)]
    assert list(Counter(ranks).values()) == [2, 3, 3, 2, 2]


def test_a_private_hand_is_alerted_on_anyones_turn():
    game, hand = Game("matchstix", 2), [card(SQUARE), card(line(4))]
    assert not game.view(1, hand)["alert"]
    game.do("action", lift=across(4))
    assert game.view(1, hand)["alert"] == "One of your cards matches!"


def test_hints_lead_to_their_cards():
    game = Game("matchstix", 2)
    turn, _, _, far = game.hints(0, [card(SQUARE), card(line(4)), card(HOOK)])
    assert (english(turn.nudge), english(far.nudge)) == (
        "You can score 2 cards this turn.",
        "Card 1 is 4 actions away.",
    )
    for event in far.events:
        game.state = rules.apply(game.state, event)
    assert sticks.matches(game.state.layout, SQUARE)


def test_the_solo_hint_takes_a_longer_way_that_is_free():
    game = Game("matchstix", 1)
    goal = layout_of("""
        +-+
          |
        +-+-+-+
    """)
    game.do("cards", cards=[card(goal)])
    (hint,) = game.hints()
    for event in hint.events:
        game.state = rules.apply(game.state, event)
    assert sticks.matches(game.state.layout, goal)
    assert (game.state.paid, len(hint.events), atlas.distance(line(4), goal)) == (0, 3, 2)


def test_just_looking_says_that_a_card_is_the_mirror_image():
    stem = [[[0, y], [0, y + 1]] for y in range(3)]
    table = {"sticks": [*stem, [[0, 3], [1, 3]]], "cards": [{"sticks": [*stem, [[-1, 3], [0, 3]]]}]}
    assert "1 card is the mirror image" in english(load("matchstix").views.look(table))["summary"]
