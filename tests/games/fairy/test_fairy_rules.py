from collections import Counter

import pytest

from companion.games.fairy.rules.plant import Tile, chance, house_set
from tests.drawn import plant_of
from tests.english import english
from tests.games.playing import Game

LINE = "base:E stem:EW flower:EW thorn:EW"
ONE_THORN, TWO_THORNS = "base:E stem:EW", "base:E thorn:EW"


def game_with(*drawings, round=1, **options):
    game = Game("fairy", len(drawings), **options)
    for _ in range(round - 1):
        game.do("night")  # bare bases offer no target, so the night is over at once
    game.do("table", plants=[plant_of(drawing).to_json() for drawing in drawings])
    return game


def attack(game, plant, col, *dice):
    game.do("target", plant=plant, col=col, row=0)
    return game.do("roll", dice=dice)


def end_night(game):
    game.do("night")
    game.do("dawn", force=True)


def test_check_figures():
    assert [chance(needs, 2) for needs in (4, 5, 6)] == pytest.approx([3 / 4, 5 / 9, 11 / 36])
    line, rotten = plant_of(LINE), plant_of(LINE + " rot:W")
    assert (line.points, line.thorns, line.targets()) == (2, 2, {(3, 0): 4})
    assert (rotten.points, rotten.targets(), rotten.open_buds) == (1, {(4, 0): 4}, [])
    fork = plant_of("""
        stem:EW stem:EW stem:EW stem:ESW stem:EW stem:EW stem:EW
        .       .       .       base:N   .       .       .
    """)
    assert fork.points == 2


def test_the_house_set():
    kinds = Counter(tile.kind for tile in house_set())
    assert kinds.total() == 92
    assert [kinds[kind] for kind in ("stem", "leaf", "thorn", "flower", "rot", "caterpillar")] == [34, 16, 20, 12, 4, 3]


@pytest.mark.parametrize(
    ("drawing", "points"),
    [
        ("base:E stem:EW stem:EW", 0),
        ("base:E stem:EW stem:EW stem:EW stem:EW stem:EW", 1),
        ("base:E stem:EW stem:EW stem:EW caterpillar:W", 1),
        ("base:E stem:EW stem:SW\n. . stem:NS", 1),
        ("base:E stem:ESW stem:EW stem:EW\n. rot:N", 0),
        ("base:E golden_flower:EW . flower:EW", 2),
    ],
)
def test_points(drawing, points):
    assert plant_of(drawing).points == points


def test_a_loop_has_no_end_and_a_bud_against_a_blank_side_is_dead():
    loop = plant_of("""
        base:E stem:ESW stem:SW
        .      stem:NEW stem:NW
    """)
    assert (loop.targets(), loop.open_buds) == ({}, [((1, 1), "W")])
    assert loop.with_tile((0, 1), Tile("stem", "NE")).open_buds == []


def test_shields_and_the_beside_option():
    plant = plant_of("""
        base:E leaf:EW  stem:SW
        .      thorn:EW stem:NW
    """)
    assert (plant.targets(), plant.targets(joined_only=True)) == ({(1, 1): 5}, {(1, 1): 4})
    assert plant_of("base:E leaf:EW").targets() == {(1, 0): 6}
    assert plant_of("base:E golden_leaf:EW rot:W").targets() == {(2, 0): 6}


def test_growing_and_rearranging():
    game = game_with(ONE_THORN, ONE_THORN, ONE_THORN)
    assert game.refuses("grow", plant=0, col=2, row=0, kind="flower", buds="NS") == "loose"
    assert game.refuses("grow", plant=0, col=2, row=0, kind="rot", buds="W") == "early"
    assert "1 point" in game.do("grow", plant=0, col=2, row=0, kind="flower", buds="EW")
    assert game.refuses("lift", plant=0, col=1, row=0) == "rooted"
    game.do("lift", plant=0, col=2, row=0)
    for col in range(2, 11):
        game.do("grow", plant=1, col=col, row=0, kind="stem", buds="EW")
    assert game.refuses("grow", plant=0, col=2, row=0, kind="stem", buds="EW") == "too_many"


def test_night_waits_until_every_plant_keeps_a_bud_open():
    game = game_with("base:E stem:SW\n. stem:NW", ONE_THORN, ONE_THORN)
    game.do("grow", plant=0, col=0, row=1, kind="leaf", buds="NE")
    assert game.refuses("night") == "closed"


def test_pests_come_after_round_three_and_after_growing():
    game = game_with(ONE_THORN, ONE_THORN, ONE_THORN, round=4)
    assert "Shuffle the pests" in game.view()["prompt"]
    assert game.state.pile == 92 - 3 - 9
    assert game.refuses("grow", plant=0, player=0, col=2, row=0, kind="rot", buds="W") == "own"
    game.do("grow", plant=0, col=2, row=0, kind="rot", buds="W")
    assert game.refuses("grow", plant=1, col=2, row=0, kind="caterpillar", buds="W") == "order"
    assert game.state.pile == 92 - 3 - 9 - 1


def test_the_order_of_attack():
    game = game_with(TWO_THORNS, ONE_THORN, ONE_THORN, TWO_THORNS, ONE_THORN + " stem:EW")
    assert "Who is youngest: Bo, Cy or Ed?" in game.do("night")
    game.do("youngest", player=2)
    order = []
    while game.state.night:
        order.append(game.state.turn)
        attack(game, 0 if order[-1] else 1, 1, *[1] * game.state.night.attack.dice_left)
    assert order == [2, 4, 1, 3, 0]
    game.do("night")
    assert game.state.turn == 2


def test_thorns_hold_for_the_night_and_throws_add_up():
    game = game_with(ONE_THORN, TWO_THORNS, "base:E thorn:EW thorn:EW leaf:EW stem:EW")
    assert "That prunes it" in attack(game, 1, 1, 4)
    assert "Bo attacks with 2 dice" in game.do("prune")
    assert "Not enough" in attack(game, 2, 4, 4)
    assert game.refuses("prune") == "missed"
    assert game.refuses("target", plant=0, col=1, row=0) == "dice_left"
    assert game.refuses("roll", dice=[5, 5]) == "dice"
    game.do("roll", dice=[5])
    game.do("target", plant=0, col=1, row=0)
    assert (game.state.turn, len(game.state.plants[2].tiles)) == (2, 4)


def test_what_cannot_be_attacked():
    game = game_with(ONE_THORN, LINE, LINE + " rot:W")
    for plant, col in [(0, 1), (1, 0), (1, 2), (2, 3)]:
        assert game.refuses("target", plant=plant, col=col, row=0) == "target"
    assert game.refuses("target", plant=1, col=3, row=0, player=2) == "turn"


def test_a_player_without_a_target_is_skipped_but_may_attack_their_own_pest():
    game = game_with(
        ONE_THORN, "base:E thorn:ESW thorn:SW\n. stem:NE stem:NW", "base:E thorn:ESW stem:SW\n. stem:NE stem:NW"
    )
    assert "nothing for Ann to attack. Cy attacks" in game.do("night")
    game = game_with("base:E rot:W", "base:E", "base:E")
    game.do("youngest", player=0)
    assert "That prunes it" in attack(game, 0, 1, 6)


def test_a_target_for_each_die():
    game = game_with(ONE_THORN, TWO_THORNS, LINE, aim="each")
    game.do("night")
    game.do("turn", player=1)
    game.do("target", plant=2, col=3, row=0)
    assert game.refuses("roll", dice=[4, 4]) == "dice"
    game.do("roll", dice=[4])
    attack(game, 2, 2, 6)
    game.do("prune")
    assert (len(game.state.plants[2].tiles), game.state.turn) == (2, 0)


@pytest.mark.parametrize(("pruned", "returned"), [("back", 2), ("out", 1)])
def test_a_caterpillar_goes_with_its_pruned_end(pruned, returned):
    game = game_with(ONE_THORN, TWO_THORNS + " caterpillar:W", LINE, pruned=pruned)
    attack(game, 1, 1, 4)
    pile = game.state.pile
    game.do("prune")
    assert (len(game.state.plants[1].tiles), game.state.pile) == (1, pile + returned)


def test_caterpillars_eat_in_the_morning_but_never_a_base():
    game = game_with("base:E caterpillar:W", "base:E stem:ESW flower:EW\n. caterpillar:N", LINE)
    end_night(game)
    assert [sorted(plant.tiles) for plant in game.state.plants[:2]] == [[(0, 0)], [(0, 0), (2, 0)]]
    assert game.scores == [0, 0, 2] and "what they ate: stem" in game.view()["prompt"]
    game.do("grow", plant=1, col=1, row=0, kind="stem", buds="EW")
    assert game.scores[1] == 1


def test_a_golden_thorn_changes_plants_but_wins_nothing_that_night():
    game = game_with("base:E" + " thorn:EW" * 9, "base:E golden_thorn:EW", ONE_THORN)
    game.do("night")
    game.do("turn", player=0)
    attack(game, 1, 1, 6)
    game.do("prune")
    assert game.refuses("grow", plant=2, col=2, row=0, kind="golden_thorn", buds="EW") == "night"
    game.state = game.rules.apply(game.state, game.view()["plants"][0]["fits"][0]["event"])
    game.do("dawn", force=True)
    assert (game.state.plants[0].thorns, game.outcome) == (12, None)
    end_night(game)
    assert game.outcome.text == "Ann wins by thorns!"


THORNY, FLOWERY = "base:E" + " thorn:EW" * 11, "base:E" + " flower:EW" * 4


@pytest.mark.parametrize(
    ("plants", "options", "winners"),
    [
        ((FLOWERY, FLOWERY + " flower:EW", LINE), {}, (1,)),
        ((FLOWERY, FLOWERY, LINE), {}, (0, 1)),
        ((FLOWERY, LINE, LINE), {"goal": 6}, None),
        ((THORNY, FLOWERY, LINE), {}, (0, 1)),
        ((THORNY + " flower:EW", ONE_THORN, LINE), {}, None),
    ],
)
def test_victories(plants, options, winners):
    game = game_with(*plants, **options)
    end_night(game)
    assert (game.outcome and game.outcome.winners) == winners


def test_a_short_pile_ends_the_game_even_if_pruning_refills_it():
    game = game_with(ONE_THORN, TWO_THORNS, "base:E" + " stem:EW" * 76)
    assert "last round" in game.view()["prompt"]
    game.do("youngest", player=0)
    attack(game, 1, 1, 6)
    game.do("dawn", force=True)
    assert game.state.pile > 0 and game.outcome.winners == (2,)


def test_a_correction_can_undo_a_victory():
    game = game_with(FLOWERY, LINE, LINE)
    end_night(game)
    game.do("tile", plant=0, col=2, row=0, kind="stem", buds="EW")
    assert (game.outcome, game.state.round, game.scores[0]) == (None, 2, 4)


def test_attacks_are_unchecked_until_plants_have_owners():
    game = Game("fairy", 3)
    game.do("table", plants=[plant_of(drawing).to_json() for drawing in (ONE_THORN, LINE, TWO_THORNS)], unnamed=True)
    attack(game, 0, 1, 1, 2, 3)
    game.do("dawn")
    game.do("owner", plant=1, player=0)
    game.do("owner", plant=2, player=2)
    game.do("night")
    assert (game.scores, game.state.turn) == ([2, 0, 0], 1)


def test_hints():
    game = game_with("base:E stem:ESW stem:EW", TWO_THORNS, "base:E thorn:EW flower:EW flower:EW")
    (hint,) = game.hints(0, [{"kind": "stem", "buds": "NS"}])
    assert (english(hint.nudge), hint.events[0].col) == ("That stem can earn 1 point.", 3)
    game.do("night")
    assert english(game.hints()[0].move) == "Attack Cy's flower: a 50% chance with 1 die. Cy would lose 2 points."


def test_looking_at_a_table_tells_whether_its_dice_prune():
    table = {"plants": [plant_of(drawing).to_json() for drawing in (LINE, "base:E leaf:EW")], "dice": [2, 5]}
    shown = english(Game("fairy", 3).views.look(table))
    assert [plant["targets"][0]["prunes"] for plant in shown["plants"]] == [True, False]
