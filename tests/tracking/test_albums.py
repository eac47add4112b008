"""A few photos at a time from generated albums: each is taken from afar, and from another side."""

from functools import cache

import pytest

from calibration.film_games import FORMATS
from calibration.measuring import album, films
from calibration.measuring.films.stage import Shoot
from companion.games import load
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.sources.source import Frame
from companion.tracking.replay import replay
from companion.vision.lesson import samples_from
from companion.vision.teaching.pack import Pack
from tests.faults import failing


@cache
def film_of(game, seed):
    return films.film(game, Shoot(seed, *FORMATS[seed % len(FORMATS)]))


@cache
def pack_of(game, seed):
    lesson = film_of(game, seed).lesson
    return lesson and Pack(game, tuple(samples_from(lesson[0], [row.split() for row in lesson[1].splitlines()])))


def read(game, seed, number):
    (photo,) = album.photos(game, film_of(game, seed), seed, [number])
    return load(game).equipment.reader.read(photo, pack_of(game, seed))


def moves_in_the_last(game, seed, *numbers):
    """The game is joined at the first of these photos."""
    film = film_of(game, seed)
    photos = zip(album.photos(game, film, seed, numbers), numbers, strict=True)
    frames = (Frame(photo, number, photo=True) for photo, number in photos)
    *lines, _ = replay(Session(load(game), make_setup(game, film.players)), frames, pack_of(game, seed))
    return [line["event"] for line in lines if line["t"] == numbers[-1] and line["event"] != "question"]


@pytest.mark.parametrize(("number", "joined"), [(0, 5), (35, 5), (38, 6)])
def test_sticks_that_touch_end_to_end_are_counted_by_the_length_of_their_run(number, joined):
    reading = read("matchstix", 33183, number)
    assert (reading.status, len(reading.table["sticks"]), reading.table["spare"]) == ("ok", joined, 6 - joined)


def test_spares_that_lie_far_from_small_sticks_are_found():
    reading = read("matchstix", 33190, 24)
    assert (reading.status, reading.table["spare"]) == ("ok", 2)


@pytest.mark.parametrize(("seed", "number"), [(33182, 6), (33185, 20)])
def test_no_small_plant_is_missed_and_no_whole_cloth_is_a_tile(seed, number):
    assert len(read("fairy", seed, number).table["plants"]) == film_of("fairy", seed).players


def test_a_plant_whose_tiles_are_outlined_over_each_other_is_not_misread_with_ok():
    reading = read("fairy", 33187, 6)
    assert reading.status == "unsure" or sum(len(plant["tiles"]) for plant in reading.table["plants"]) == 23


def test_small_dice_on_a_spotted_cloth_are_found():
    assert read("fairy", 33186, 18).table["dice"] == [5, 6]


def test_the_spare_stick_shows_that_a_stick_went_back_and_not_to_the_other_end():
    assert moves_in_the_last("matchstix", 33182, 0, 1, 2) == ["takeback"]


def test_a_marker_that_is_like_no_known_back_is_known_by_not_having_been_in_the_last_photo():
    assert moves_in_the_last("fairy", 33183, 4, 5) == ["target"]


def test_a_die_that_has_turned_was_thrown_though_it_shows_the_same_face_in_much_the_same_place():
    assert moves_in_the_last("fairy", 33190, 8, 10, 11) == ["roll"]


@pytest.mark.parametrize(("seed", "numbers"), [(33184, (0, 1, 2, 3)), (33185, (20, 21, 22))])
def test_a_four_corner_match_is_seen_after_a_misread_photo_and_on_the_tile_before_it(seed, numbers):
    assert moves_in_the_last("fyra", seed, *numbers)[:1] == ["place"]


@failing("it leaves as much of a trace as a match that is photographed from a little aside, so the family is asked")
def test_a_pile_that_has_slid_has_no_new_tile():
    assert moves_in_the_last("fyra", 33190, 7, 8) == []


def test_two_photos_of_one_table_differ_by_their_noise():
    one, other = album.photos("fyra", film_of("fyra", 33190), 33190, [0, 0])
    assert 0 < abs(one.astype(int) - other).mean() < 8
