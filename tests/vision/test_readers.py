"""The readers, with the real networks, on generated tables in made-up styles."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.measuring import examples, films
from calibration.measuring.films.stage import Shoot
from calibration.styles import fyra as fyra_styles
from calibration.styles import matchstix as stick_styles
from calibration.styles.camera import photograph
from calibration.training import clutter, decoys
from calibration.training.clutter import reach_in
from calibration.training.tables.fairy import any_plant
from calibration.training.tables.fyra import any_pile, lay_loose_tiles
from companion.games.fairy.film import scenes as fairy_scenes
from companion.games.fairy.film.style import house_style as fairy_style
from companion.games.fyra.film import scenes as fyra_scenes
from companion.games.fyra.film.style import house_style as fyra_style
from companion.games.fyra.rules import pile
from companion.games.matchstix import artwork as stick_artwork
from companion.games.matchstix.film import scenes as stick_scenes
from companion.games.matchstix.film.style import Card
from companion.games.matchstix.rules import layout
from companion.games.refused.film.style import house_style as refused_style
from companion.reports.tables import differences
from companion.scripting.pictures import reader_for
from companion.staging import paint, pieces
from companion.staging.arms import any_arm
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.film.frames import frames
from companion.staging.tables import Table, any_table
from companion.vision.advice import advise
from companion.vision.networks import closeups
from tests.faults import failing, known_fault

SIZE = (1280, 720)
GAMES = ("fyra", "matchstix", "fairy", "refused", "dice")
HOOK = [((0, 0), (1, 0)), ((1, 0), (2, 0)), ((2, 0), (2, 1)), ((0, 0), (0, -1)), ((1, 0), (1, 1))]


def table(seed, kind="wood", **camera):
    rng = np.random.default_rng(seed)
    return rng, Canvas(Camera(SIZE, **camera), any_table(rng, kind))


def read(game, picture):
    return reader_for(game).read(picture, None)


def test_the_many_bare_buds_of_six_large_plants_add_up_to_no_doubt():
    rng = np.random.default_rng(1)
    plants = [plant for plant in (any_plant(rng, 8) for _ in range(30)) if len(plant) == 8][:6]
    six = examples.fairy(plants, [], examples.house_faces("fairy"))
    reading = read("fairy", examples.photograph(six, 1, tilt=17))
    assert (reading.confidence > 0.95, differences(six.answer, reading.table)) == (True, [])


@pytest.mark.parametrize(("seed", "cloth"), list(enumerate(["wood", "checks", "towel", "spots"])))
def test_a_pile_in_an_unknown_style_is_read_without_the_loose_tiles(seed, cloth):
    rng, canvas = table(seed, cloth, span=750, tilt=12 * seed, turn=40 * seed)
    look, tiles = fyra_styles.any_style(rng), any_pile(rng, 12)
    cells = fyra_scenes.showing(tiles)
    fyra_scenes.lay_pile(canvas, tiles, look, Pose(*-np.mean(list(cells), axis=0) * fyra_scenes.CELL))
    lay_loose_tiles(canvas, rng, look, 3)
    reading = read("fyra", photograph(canvas.picture, rng))
    assert (str(reading.why), differences(pile.to_table(cells), reading.table)) == ("", [])


@pytest.mark.parametrize(
    ("seed", "cloth"), [(1, "towel"), (2, "checks"), known_fault((3, "plain"), "it is read rightly, but doubted")]
)
def test_a_hole_in_the_pile_is_no_corner_though_the_cloth_has_a_tiles_colour(seed, cloth):
    rng = np.random.default_rng(seed)
    canvas = Canvas(Camera(SIZE, 520, 25, 15), any_table(rng, cloth, (45, 40, 200)))
    ring = [(0, 0), (2, 0), (3, 1), (3, 3), (1, 3), (0, 2)]
    colours = {(col, row): pile.COLOURS[(col + 2 * row) % 4] for col in range(5) for row in range(5)}
    tiles = [(*spot, [colours[cell] for cell in pile.footprint(spot)]) for spot in ring]
    fyra_scenes.lay_pile(canvas, tiles, fyra_styles.any_style(rng), Pose(-45, -45))
    reading, cells = read("fyra", photograph(canvas.picture, rng)), fyra_scenes.showing(tiles)
    assert (2, 2) not in cells
    assert (str(reading.why), differences(pile.to_table(cells), reading.table)) == ("", [])


def test_the_tiles_of_a_hand_are_read_one_by_one():
    rng, canvas = table(1, span=320, tilt=15)
    hand = [("red", "blue", "yellow", "white"), ("red", "red", "white", "blue"), ("yellow", "blue", "blue", "blue")]
    for index, corners in enumerate(hand):
        fyra_scenes.lay_pile(canvas, [(0, 0, corners)], fyra_style(), Pose(75 * index - 85, -10, 9 * index))
    assert reader_for("fyra").read_tiles(photograph(canvas.picture, rng)) == hand


@pytest.mark.parametrize("seed", range(3))
def test_sticks_of_any_colour_and_a_card_in_an_unknown_style(seed):
    rng, canvas = table(seed, span=700, tilt=15 * seed)
    look = stick_styles.any_sticks(rng)
    stick_scenes.lay_layout(canvas, HOOK, look, Pose(-110, 0, 10))
    stick_scenes.lay_stick(canvas, look, Pose(-220, 60, 70))
    mirrored = [tuple((-x, y) for x, y in edge) for edge in HOOK]
    for pattern, y in ((HOOK, -55), (mirrored, 60)):
        stick_scenes.lay_card(canvas, stick_styles.any_card(seed, pattern, 2), Pose(170, y, y), width=70)
    reading = read("matchstix", photograph(canvas.picture, rng))
    cards = [{"sticks": HOOK, "matches": True}, {"sticks": mirrored, "matches": False}]
    assert (str(reading.why), differences({"sticks": HOOK, "spare": 1, "cards": cards}, reading.table)) == ("", [])


def test_a_faint_grid_behind_a_cards_pattern_is_no_part_of_it():
    rng, canvas = table(1, "plain", span=800)
    for index in range(3):
        stick_scenes.lay_card(
            canvas, stick_styles.any_card(12, HOOK, 2, bold=True), Pose(150 * index - 150, 0, 40 * index)
        )
    cards = read("matchstix", photograph(canvas.picture // 2, rng)).of_kind("card")
    hook = [layout.between(*edge) for edge in HOOK]
    assert [(str(card.doubt), layout.matches(card.pattern, hook)) for card in cards] == [("", True)] * 3


def test_a_starting_line_of_thin_sticks_on_a_checked_cloth():
    _, picture = next(frames(films.film("matchstix", Shoot(101))))
    assert len(read("matchstix", picture).table["sticks"]) == 5


def test_two_sticks_that_touch_end_to_end_are_two():
    film = films.film("matchstix", Shoot(108))
    reading = read("matchstix", next(picture for time, picture in frames(film) if time > 41.9))
    assert (len(reading.table["sticks"]), reading.table["spare"]) == (4, 2)


def test_a_straight_run_of_strokes_is_counted_once():
    rng, canvas = table(0, span=900, tilt=14)
    run = [((x, 0), (x + 1, 0)) for x in range(5)] + [((5, 0), (5, 1))]
    for index in range(3):
        stick_scenes.lay_card(
            canvas,
            Card(stick_artwork.card(run, 3).to_picture(300), ()),
            Pose(160 * index - 160, 0, 9 * index),
            width=78,
        )
    cards = read("matchstix", photograph(canvas.picture, rng)).of_kind("card")
    assert [(str(card.doubt), len(card.pattern)) for card in cards] == [("", 6)] * 3


def test_a_card_held_up_close_gives_its_pattern_and_its_points():
    rng, canvas = table(2, span=260, tilt=10)
    stick_scenes.lay_card(canvas, Card(stick_artwork.card(HOOK, 3).to_picture(300), ()), Pose(turn=-15), lift=20)
    (card,) = read("matchstix", photograph(canvas.picture, rng)).of_kind("card")
    assert layout.matches(card.pattern, [layout.between(*edge) for edge in HOOK])
    assert card.number == 3


@pytest.mark.parametrize("seed", range(3))
def test_a_pen_beside_the_layout_is_no_seventh_stick(seed):
    rng, canvas = table(seed, span=700, tilt=20)
    stick_scenes.lay_layout(canvas, HOOK, stick_styles.StickStyle(), Pose(-60, 0))
    stick_scenes.lay_stick(canvas, stick_styles.StickStyle(), Pose(-220, 60, 70))
    clutter.pen(canvas, rng, Pose(220, 0, 80), 115)
    reading = read("matchstix", photograph(canvas.picture, rng))
    assert (str(reading.why), differences({"sticks": HOOK, "spare": 1}, reading.table)) == ("", [])


def test_crayons_of_six_colours_serve_as_sticks():
    rng, canvas = table(0, span=700, tilt=15)
    colours = [(40, 40, 210), (200, 90, 30), (50, 160, 50), (30, 200, 235), (150, 50, 130), (40, 40, 40)]
    *joined, spare = (stick_styles.StickStyle(colour, colour, 0.09) for colour in colours)
    for edge, crayon in zip(HOOK, joined, strict=True):
        stick_scenes.lay_layout(canvas, [edge], crayon, Pose(-60, 0))
    stick_scenes.lay_stick(canvas, spare, Pose(-220, 60, 70))
    reading = read("matchstix", photograph(canvas.picture, rng))
    assert (str(reading.why), differences({"sticks": HOOK, "spare": 1}, reading.table)) == ("", [])


def test_sixes_are_read_however_close_their_two_rows_lie():
    rng, canvas = table(1, "plain", span=330, tilt=12)
    look = DieStyle(pip_radius=0.17, pip_spacing=0.55)
    lay_dice(canvas, [(6, Pose(index % 4 * 45 - 70, index // 4 * 50 - 25, 23 * index), look) for index in range(8)])
    reading = read("dice", photograph(canvas.picture, rng))
    assert (str(reading.why), reading.table) == ("", {"dice": [6] * 8})


@pytest.mark.parametrize("game", ["dice", "fyra"])
def test_suit_cards_coins_and_print_are_never_scored_and_seldom_doubted(game):
    statuses = []
    for seed in range(6):
        rng, canvas = table(seed, span=600, tilt=10)
        decoys.strew(canvas, rng, 8)
        statuses.append(read(game, photograph(canvas.picture, rng)).status)
    assert "ok" not in statuses
    assert statuses.count("empty") >= 5


@pytest.mark.parametrize("gap", [12, known_fault(8, "cards that look square from some tilt pass for untaught tiles")])
def test_the_gaps_between_pale_cards_are_no_plant(gap):
    canvas = Canvas(Camera(SIZE, 700), Table("plain", 3, (25, 35, 45), (30, 40, 50), 600, 20, 0.02))
    for col, row in np.ndindex(4, 4):
        face = cv2.ellipse(paint.blank(120, 84, (235, 235, 235)), (60, 42), (10, 26), 0, 0, 360, (90, 170, 40), 2)
        place = Pose((col - 1.5) * (85 + gap), (row - 1.5) * (60 + gap))
        canvas.lay(paint.cut_out(face, 0.06), place.rectangle(85, 60), 0.3)
    assert read("fairy", photograph(canvas.picture, np.random.default_rng(0))).status == "empty"


def test_a_hand_over_the_base_of_one_plant_is_unsure_though_another_is_in_full_view():
    rng, canvas = table(1, span=900)
    look = fairy_style()
    fairy_scenes.lay_plant(canvas, {(0, 0): ("base", "N"), (0, -1): ("leaf", "NS")}, look, Pose(-250, 0))
    fairy_scenes.lay_plant(canvas, {(0, 0): ("leaf", "NS"), (1, 1): ("thorn", "EW")}, look, Pose(100, -40))
    reach_in(canvas, any_arm(rng), Pose(175, -30))
    assert read("fairy", photograph(canvas.picture, rng)).reason == "hand"


def test_a_missing_stick_is_not_scored():
    rng, canvas = table(0, span=600)
    stick_scenes.lay_layout(canvas, HOOK, stick_styles.StickStyle(), Pose(-60, 0))
    reading = read("matchstix", photograph(canvas.picture, rng))
    assert reading.status == "unsure"
    assert "5 sticks" in str(reading.why)


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_over_the_pieces_is_unsure(game):
    example = examples.any_example(game, 3)

    def lay(canvas):
        example.lay(canvas)
        reach_in(canvas, any_arm(np.random.default_rng(2)), Pose(*example.reach[0] + (15, -15), 20))

    reading = read(game, examples.photograph(replace(example, lay=lay), 1, SIZE))
    assert (reading.status, reading.reason, reading.hidden) == ("unsure", "hand", True)


@pytest.mark.parametrize("game", GAMES[:4])
def test_pieces_cut_off_by_the_edge_are_unsure(game):
    picture = examples.photograph(examples.any_example(game, 3), 1, SIZE)
    rightmost = max(piece.centre[0] for piece in read(game, picture).pieces)
    reading = read(game, np.ascontiguousarray(picture[:, : int(rightmost)]))
    assert reading.status == "unsure"
    assert [advice.code for advice in advise(reading)] == ["edge"]


@pytest.mark.parametrize("game", GAMES[:3] + GAMES[4:])
@pytest.mark.parametrize("cloth", ["checks", "stripes", "spots"])
def test_clutter_on_a_patterned_cloth_is_no_game(game, cloth, request):
    if game == "matchstix" and cloth != "checks":
        request.applymarker(failing("a cable is taken for some sticks"))
    rng, canvas = table(4, cloth, span=800, tilt=25)
    clutter.strew(canvas, rng, 5)
    assert read(game, photograph(canvas.picture, rng)).status == "empty"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3)])
def test_a_sliver_of_a_picture_is_empty(game, shape):
    assert read(game, np.full((*shape, 3), 90, np.uint8)).status == "empty"


def test_a_mirrored_camera_is_named():
    picture = examples.photograph(examples.any_example("refused", 3), 1, SIZE)
    reading = read("refused", cv2.flip(picture, 1))
    assert reading.status == "unsure"
    assert "mirrored" in [advice.code for advice in advise(reading)]


def glaring(picture):
    return cv2.circle(picture.copy(), (150, 150), 110, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("codes", "tilt", "spoil"),
    [
        ([], 20, lambda picture: picture),
        (["dark"], 20, lambda picture: picture // 6),
        (["glare"], 20, glaring),
        (["blurred"], 20, lambda picture: cv2.GaussianBlur(picture, (0, 0), 4.5)),
        (["far"], 20, lambda picture: cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)),
        (["low"], 60, lambda picture: picture),
    ],
)
def test_set_up_advice_names_what_is_wrong_and_nothing_else(codes, tilt, spoil):
    picture = examples.photograph(examples.any_example("fyra", 3), 1, SIZE, tilt)
    assert [advice.code for advice in advise(read("fyra", spoil(picture)))] == codes


@pytest.mark.parametrize(
    ("seed", "apart"), [(0, 44), (1, 44), (3, 44), known_fault((0, 38), "the finder takes a third of a card for table")]
)
def test_a_card_that_lies_partly_under_one_at_each_side_is_read(seed, apart):
    rng, canvas = table(seed, span=520)
    for place in (2, 1, 3):
        pose = Pose((place - 2) * apart, rng.normal(0, 3), rng.normal(0, 4))
        pieces.lay_card(canvas, refused_style()(f"fox:{place}/3"), pose, 56)
    cards = read("refused", photograph(canvas.picture, rng)).table["cards"]
    assert [card["label"] for card in cards] == ["fox:1/3", "fox:2/3", "fox:3/3"]


@pytest.mark.parametrize("seed", range(4))
def test_a_speck_on_a_blank_sheet_is_no_die(seed):
    rng, sheet = np.random.default_rng(seed), np.full((48, 48, 3), 190, np.uint8)
    cv2.circle(sheet, (24, 24), 1, (150, 150, 150), -1)
    assert closeups.chances("dice", [cv2.add(sheet, rng.integers(0, 3, sheet.shape, np.uint8))])[0, 0] > 0.9
