"""Moments of generated films, on the tables and with the pieces that are hardest to tell apart."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from calibration.measuring import films
from calibration.measuring.films.stage import Shoot
from companion.games import load
from companion.games.matchstix.rules import layout
from companion.reports.tables import differences
from companion.staging.film.frames import Grain, LitTable
from companion.vision import changes, dice, doubts, survey
from companion.vision.geometry import scaled
from companion.vision.lesson import samples_from
from companion.vision.messages import NoPips
from companion.vision.reading import Doubt
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.pack import Pack
from tests.faults import failing, known_fault

TIGHT_LESSON = "the lesson cuts tiles too small where they have the colour of the cloth"
STARTING_LINE = {"sticks": layout.sticks_json(layout.line(5)), "spare": 1}


@cache
def film_of(game, seed):
    return films.film(game, Shoot(seed))


@cache
def pack_of(game, seed):
    lesson = film_of(game, seed).lesson
    return lesson and Pack(game, tuple(samples_from(lesson[0], [row.split() for row in lesson[1].splitlines()])))


def readings(game, seed, *times):
    """Of the table without arms, each building on the one before."""
    film, reading = film_of(game, seed), None
    table, grain = LitTable(film), Grain(film.stage.camera.size, film.stage.noise)
    for time in times:
        reading = load(game).equipment.reader.read(grain.over(table.at(time)), pack_of(game, seed), reading)
        yield reading


def at(game, seed, time):
    return next(readings(game, seed, time))


def events(game, seed, name):
    return [event for event in film_of(game, seed).events if event["event"] == name]


def across(game, seed, event):
    """The readings before and after an event."""
    return readings(game, seed, event["from"], event["left"] + 0.1)


@pytest.mark.parametrize("seed", [212, 301, 307, 312, 330])
def test_a_starting_line_of_faint_or_touching_sticks_on_a_striped_cloth(seed):
    assert differences(STARTING_LINE, at("matchstix", seed, 0).table) == []


@pytest.mark.parametrize(
    "seed",
    [
        308,
        216,
        known_fault(340, "the finder misses a card"),
        known_fault(325, "a stripe of the cloth passes for a stick"),
    ],
)
def test_small_cards_and_faint_print_are_all_read(seed):
    claims = events("matchstix", seed, "claim")
    for start in sorted({claim["from"] for claim in claims})[2:12:3]:
        laid = [claim for claim in claims if claim["from"] == start]
        reading = at("matchstix", seed, max(claim["left"] for claim in laid))
        assert [str(card.doubt) for card in reading.of_kind("card")] == [""] * len(laid)
        assert reading.status == "ok"
        assert sorted(card["matches"] for card in reading.table["cards"]) == sorted(c["matches"] for c in laid)


@pytest.mark.parametrize(("seed", "time"), [(800, 141.1), known_fault((804, 65), "it is read rightly, but doubted")])
def test_a_card_with_a_stroke_lost_in_a_run_or_in_its_lettering_is_read_all_the_same(seed, time):
    reading = at("matchstix", seed, time)
    assert (reading.status, {card["matches"] for card in reading.table["cards"]}) == ("ok", {True})


@failing("the finder sees too little of its print")
def test_a_card_in_the_colour_of_the_table_is_found_by_its_coming():
    claims = events("matchstix", 7003, "claim")
    for start in sorted({claim["from"] for claim in claims})[6:12]:
        laid = [claim for claim in claims if claim["from"] == start]
        _, after = readings("matchstix", 7003, start, max(claim["left"] for claim in laid) + 0.1)
        assert [card["matches"] for card in after.table["cards"]] == [True] * len(laid)


@pytest.mark.parametrize("seed", [305, 309, known_fault(320, TIGHT_LESSON), 540, 901])
def test_every_lone_base_is_found_and_no_motif_of_the_cloth_is_one(seed):
    plants = at("fairy", seed, 0).table["plants"]
    assert [len(plant["tiles"]) for plant in plants] == [1] * film_of("fairy", seed).players


@pytest.mark.parametrize("seed", [208, 309, 320])
def test_a_back_that_is_like_the_table_is_found_by_its_coming_and_is_no_tile(seed):
    for target in events("fairy", seed, "target")[:3]:
        before, after = across("fairy", seed, target)
        old = [back.centre for back in before.of_kind("back")]
        assert sum(all(np.hypot(*(b.centre - o)) > 15 for o in old) for b in after.of_kind("back")) == 1
        assert differences(before.table, after.table) == []


@pytest.mark.parametrize("seed", [500, known_fault(501, "the finder misses two pale dice"), 521])
def test_pale_or_tiny_dice_are_found_where_the_picture_has_changed(seed):
    for roll in events("fairy", seed, "roll")[:4]:
        _, after = across("fairy", seed, roll)
        assert after.table["dice"] == roll["dice"]


@pytest.mark.parametrize(("game", "seed"), [("fairy", 504), ("refused", 601), ("matchstix", 208)])
def test_readings_that_build_on_each_other_end_as_the_game_does(game, seed):
    film = film_of(game, seed)
    times = sorted({event["left"] + 0.1 for event in film.events})[-14:]
    *_, last = readings(game, seed, *times, film.seconds)
    assert (str(last.why), differences(film.ending["table"], last.table)) == ("", [])


@pytest.mark.parametrize("seed", [6000, known_fault(6008, "the knock is noticed, but the fresh reading is unsure")])
def test_a_knock_is_noticed_on_a_plain_cloth_where_only_the_tiles_show_it(seed):
    (knocked, _), *_, (steady, _) = film_of("fairy", seed).cameras[1:4]
    before, after = readings("fairy", seed, knocked - 0.1, steady + 0.1)
    assert survey.of(after.picture, "tile", earlier=before).changed is None
    assert (str(after.why), differences(before.table, after.table)) == ("", [])


@failing("a motif at the picture's edge is taken for a piece")
def test_the_motifs_of_a_cloth_are_no_untaught_tiles():
    _, after = across("fairy", 901, events("fairy", 901, "prune")[3])
    assert str(after.why) == ""
    assert [tile for tile in after.of_kind("tile") if tile.label == UNKNOWN] == []


@pytest.mark.xfail(strict=True, reason="the finder was never shown tile backs, so any square motif may be one")
def test_the_motifs_of_a_cloth_are_no_tile_backs():
    _, after = across("fairy", 901, events("fairy", 901, "prune")[3])
    assert after.of_kind("back") == []


def test_a_marker_with_an_emblem_is_no_large_die():
    _, after = across("fairy", 7001, events("fairy", 7001, "target")[2])
    assert (after.table["dice"], len(after.of_kind("back"))) == ([5], 1)


@failing("the finder misses this die even while its pips show")
def test_a_die_whose_pips_do_not_show_is_doubted():
    picture = at("fairy", 7003, events("fairy", 7003, "roll")[0]["left"]).picture
    (die,) = dice.read(picture).pieces
    top = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), np.int32(scaled(die.outline, 0.9)), 1) > 0
    picture[top] = 0.3 * picture[top] + 0.7 * np.median(picture[top], axis=0)
    assert dice.read(picture).why == NoPips()


def test_a_die_that_compression_has_changed_a_little_is_not_lost(monkeypatch):
    before = at("fairy", 504, film_of("fairy", 504).seconds)
    outlines = {die.outline.tobytes() for die in before.of_kind("die")}
    monkeypatch.setattr(changes, "likeness", lambda _, at, *now: 0.88 if at.tobytes() in outlines else 1)
    again = load("fairy").equipment.reader.read(before.picture, pack_of("fairy", 504), before)
    assert again.table["dice"] == film_of("fairy", 504).ending["table"]["dice"] != []


def test_a_tile_that_was_missed_at_a_tip_is_found_later_though_nothing_has_changed():
    film = film_of("fairy", 504)
    whole = at("fairy", 504, film.seconds)
    tile = next(tile for tile in whole.of_kind("tile") if tile.label.startswith("thorn"))
    named = tuple(one for one in whole.named if np.hypot(*(one.outline.mean(axis=0) - tile.centre)) > 5)
    pieces = tuple(piece for piece in whole.pieces if piece is not tile)
    missed = replace(whole, status="unsure", pieces=pieces, named=named)
    again = load("fairy").equipment.reader.read(whole.picture, pack_of("fairy", 504), missed)
    assert differences(whole.table, again.table) == []


@pytest.mark.parametrize(("game", "kind"), [("fairy", "tile"), ("refused", "card")])
def test_a_piece_is_not_lost_when_a_change_touches_its_old_outline_but_not_its_new_one(game, kind, monkeypatch):
    whole = at(game, 504, film_of(game, 504).seconds)
    old = {one.outline.tobytes() for one in whole.named}
    monkeypatch.setattr(changes.Changes, "touch", lambda _, outline: outline.tobytes() in old)
    again = load(game).equipment.reader.read(whole.picture, pack_of(game, 504), whole)
    assert len(again.of_kind(kind)) == len(whole.of_kind(kind)) > 0


def test_a_known_tile_that_the_finder_misses_under_a_shadow_is_still_there(monkeypatch):
    whole = at("fairy", 504, 0)
    monkeypatch.setattr(changes.Changes, "touch", lambda _, outline: True)
    monkeypatch.setattr(survey.Survey, "detections", lambda *_, **least: [])
    again = load("fairy").equipment.reader.read(whole.picture, pack_of("fairy", 504), whole)
    assert again.table == whole.table != {"plants": [], "dice": []}


def test_a_card_that_the_finder_outlines_badly_is_read_by_its_coming():
    lay = next(event for event in events("refused", 901, "lay") if event["card"] == "lighthouse:1/3")
    _, after = across("refused", 901, lay)
    assert {"label": "lighthouse:1/3"} in after.table["cards"]


def test_a_die_whose_face_is_in_doubt_is_still_there_in_the_next_picture():
    whole = at("fairy", 504, film_of("fairy", 504).seconds)
    die = doubts.doubted(first := whole.of_kind("die")[0], Doubt("unclear", NoPips()))
    unsure = replace(whole, status="unsure", why=NoPips(), pieces=tuple(die if p is first else p for p in whole.pieces))
    again = load("fairy").equipment.reader.read(whole.picture, pack_of("fairy", 504), unsure)
    assert (again.status, again.table["dice"]) == ("unsure", whole.table["dice"])


def test_grey_dice_on_a_printed_mat_are_believed_for_having_just_come():
    roll = next(roll for roll in events("fairy", 68550, "roll") if roll["dice"] == [3, 6])
    _, after = across("fairy", 68550, roll)
    assert after.table["dice"] == [3, 6]


def test_a_lesson_has_all_its_cards_though_some_have_the_tables_colour():
    assert len(pack_of("refused", 33164).samples) == 57


def test_a_piece_in_the_colour_of_a_checked_cloth_is_found_by_the_lines_that_it_hides():
    bare, grain = np.full((300, 400, 3), 120, np.uint8), Grain((400, 300), 2)
    bare[146:154], bare[:, 196:204] = 170, 170
    laid = cv2.fillConvexPoly(bare.copy(), np.array([(200, 115), (235, 150), (200, 185), (165, 150)]), (120, 120, 120))
    (square,) = changes.between(grain.over(bare), grain.over(laid), 50).squares()
    assert square.mean(axis=0) == pytest.approx((200, 150), abs=3)


def test_fingers_at_the_rim_of_the_picture_are_no_piece():
    bare = np.full((300, 400, 3), 120, np.uint8)
    assert (
        changes.between(bare, cv2.rectangle(bare.copy(), (180, 260), (230, 299), (60, 90, 200), -1), 50).squares() == []
    )


def test_a_black_die_that_leaves_a_black_table_is_a_change_and_a_dimmer_lamp_is_none():
    bare, grain = np.full((200, 300, 3), 28, np.uint8), Grain((300, 200), 2)
    laid, outline = bare.copy(), np.array([(100, 80), (130, 80), (130, 110), (100, 110)], float)
    laid[80:110, 100:130], laid[92:98, 112:118] = 12, 60
    before, dimmed, after = (grain.over(picture) for picture in (laid, laid // 4 * 3, bare))
    assert changes.resemblance(before, outline, dimmed, outline) > changes.UNTOUCHED
    assert changes.resemblance(before, outline, after, outline) < 0.3
    assert changes.between(before, dimmed, 30).squares() == []
    (square,) = changes.between(before, after, 30).squares()
    assert square.mean(axis=0) == pytest.approx((115, 95), abs=2)


def test_a_pattern_in_fine_print_is_counted_in_a_view_of_its_own():
    film = films.film("matchstix", Shoot(9106, 1080))
    picture = Grain(film.stage.camera.size, film.stage.noise).over(LitTable(film).at(89.4))
    reading = load("matchstix").equipment.reader.read(picture, None, None)
    assert (str(reading.why), [card["matches"] for card in reading.table["cards"]]) == ("", [True, True])
