"""A photo is judged by what it shows, with the real readers."""

import json

import cv2

from calibration.styles import refused as refused_styles
from companion.cli import main
from companion.games import load
from companion.games.fyra.film import scenes as fyra_scenes
from companion.games.fyra.film.style import house_style as fyra_style
from companion.games.matchstix.film import scenes as stick_scenes
from companion.games.matchstix.film.style import StickStyle, house_card
from companion.games.matchstix.rules import layout
from companion.games.refused.film.style import house_style as refused_style
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.sources.source import Frame
from companion.staging import pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.film.frames import LitTable, frames
from companion.staging.film.stage import DEMO_TABLE
from companion.tracking.pipeline import Pipeline
from companion.tracking.tracker import Tracker
from tests.english import english

HOOK = [((0, 0), (1, 0)), ((1, 0), (2, 0)), ((2, 0), (2, 1)), ((0, 0), (0, -1)), ((1, 0), (1, 1))]
CARDS = {"fox:1/3": (-250, 200), "fox:2/3": (-180, 200), "owl:1/2": (-200, -200), "bus:1/3": (0, -200)}
CARDS |= {"bus:2/3": (70, -200), "train:1/4": (200, -200)}


class Family:
    def __init__(self, game, players=2):
        self.session, self.lines = Session(load(game), make_setup(game, players)), []
        self.tracker, reader = Tracker(self.session, self.lines.append), load(game).equipment.reader
        self.pipeline = Pipeline(lambda picture, earlier: reader.read(picture, None, earlier), self.tracker)

    def photo(self, picture):
        self.lines.clear()
        self.pipeline.feed(Frame(picture, 0, photo=True))
        return [line["event"] for line in self.lines]

    def answer(self, words, label):
        question = english(self.tracker.shown())["question"]
        assert words in question["text"]
        self.tracker.answer(question["id"], question["answers"].index(label))


def table(span, **camera):
    return Canvas(Camera((1280, 720), span, tilt=12, **camera), DEMO_TABLE)


def sticks(shape, card=None, span=700):
    canvas = table(span)
    stick_scenes.lay_layout(canvas, shape, StickStyle(), Pose(-130, -20, 6))
    if card:
        stick_scenes.lay_card(canvas, house_card(layout.pattern(layout.between(*e) for e in card), 2), Pose(190, 40))
    return canvas.picture


def cards(places, style=refused_style):
    canvas, printed = table(1000), style()
    for label, place in places.items():
        pieces.lay_card(canvas, printed(label), Pose(*place), 63)
    return canvas.picture


def test_a_card_in_the_first_photo_is_held_against_the_sticks_in_that_photo():
    family = Family("matchstix")
    assert "illegal" not in family.photo(sticks(HOOK, card=HOOK))
    assert [line["matches"] for line in family.lines if line["event"] == "claim"] == [True]
    assert family.session.rules.scores(family.session.state) == [2, 0]


def test_a_card_that_one_photo_lacks_is_not_claimed_again_in_the_next():
    family, spares = Family("matchstix"), [((-2, 1), (-2, 2))]
    assert "claim" in family.photo(sticks(HOOK + spares, card=HOOK))
    family.photo(sticks(HOOK + spares))
    assert family.photo(sticks([*HOOK[:-1], ((2, 0), (3, 0)), *spares], card=HOOK)) == ["move"]


def test_sticks_that_a_close_photo_lacks_are_not_taken_to_be_still_there():
    family = Family("matchstix")
    family.photo(sticks([((x, 0), (x + 1, 0)) for x in range(-1, 4)], span=900))
    assert "illegal" not in family.photo(sticks([*HOOK, ((0, 0), (0, 1))], span=520))
    assert len(family.session.state.layout) == 6


def test_joining_fyra_from_a_photo_works_out_what_it_can_and_asks_the_rest():
    canvas, family = table(500), Family("fyra")
    tiles = [(2 * col, 2 * row, ["red", "blue", "yellow", "white"]) for col in range(3) for row in range(2)]
    fyra_scenes.lay_pile(canvas, tiles, fyra_style(), Pose(-70, -45, 5))
    full = family.session.state.box
    family.photo(canvas.picture)
    assert family.session.state.box == full - 4  # sixteen new cells take four tiles at least
    family.answer("turn", "Player 2")
    family.answer("Player 1 hold", "5")
    family.answer("Player 2 hold", "2")
    family.answer("left in the box", "8")
    state = family.session.state
    assert (state.turn, state.hands, state.box, english(family.tracker.shown())["question"]) == (1, (5, 2), 8, None)


def test_every_card_of_a_whole_table_is_kept_and_whose_the_areas_are_is_asked_once():
    family = Family("refused")
    family.photo(cards(CARDS))
    assert sum(map(len, family.session.state.areas)) == len(CARDS)
    family.answer("Whose", "Player 2")
    assert "question" not in family.photo(cards(CARDS | {"fox:3/3": (-110, 200)}))
    assert [len(area) for area in family.session.state.areas] == [4, 3]


def test_a_card_that_is_missing_from_the_next_photo_awards_no_set():
    family, whole = Family("refused"), CARDS | {"fox:3/3": (-110, 200)}
    family.photo(cards(whole))
    family.photo(cards({label: place for label, place in whole.items() if label != "fox:2/3"}))
    assert (list(family.session.state.scores), family.session.state.collected) == ([0, 0], ())


def test_a_deck_that_was_never_taught_gives_no_cards():
    family = Family("refused")
    family.photo(cards(CARDS, lambda: refused_styles.any_style(2)))
    assert not any(family.session.state.areas)


def test_a_fairy_night_is_followed_by_photos_of_the_house_marker_and_a_tie_is_asked_by_name():
    film, family = load("fairy").equipment.demo(), Family("fairy", 3)
    photos, (target, roll) = LitTable(film), [event["left"] for event in film.events[6:8]]
    family.photo(photos.at(target - 2))
    while question := family.tracker.shown().question:
        family.tracker.answer(question.id, 0)
    assert family.photo(photos.at(target)) == ["target", "question"]
    family.answer("Who is youngest: Player 1 or Player 2?", "Player 2")
    assert family.photo(photos.at(roll)) == ["roll"]
    assert (family.lines[0]["dice"], family.session.state.last_roll.attack.player) == ([1, 2], 1)


def test_a_photo_taken_after_a_throw_shows_none_of_its_tumbling():
    film = load("fairy").equipment.demo()
    thrown, watched = next(event["left"] for event in film.events if event["event"] == "roll"), LitTable(film)
    for tenths in range(int(thrown * 10) - 10, int(thrown * 10)):
        watched.at(tenths / 10)
    photos = LitTable(film)
    photos.at(thrown - 2)
    assert (photos.at(thrown) == watched.at(thrown)).all()


def test_replay_takes_a_folder_of_photos(tmp_path, capsys):
    film = load("fyra").equipment.demo()
    shots = frames(film)
    for number, wanted in enumerate([0.0] + [event["left"] + 0.3 for event in film.events[:2]], start=9):
        cv2.imwrite(tmp_path / f"{number}.png", next(picture for time, picture in shots if time >= wanted))
    assert main(["replay", "fyra", str(tmp_path), "--players", "2", "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    placed = [(line["t"], line["player"], line["overlap"]) for line in lines if line["event"] == "place"]
    assert placed == [(2, 0, film.events[0]["overlap"]), (4, 1, film.events[1]["overlap"])]
