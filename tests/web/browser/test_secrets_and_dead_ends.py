"""No hand is shown, no game is taken away, and there is always a way forward."""

import re

import numpy as np
from playwright.sync_api import expect
from screens import (
    PHONE,
    SAMPLES,
    SECRET_HAND,
    START,
    assert_accessible,
    dialog,
    press,
    seated,
    send_photo,
    spoken,
    upload,
    visit,
)

from calibration.measuring import examples
from companion.games.refused.artwork.down import DOWN
from companion.games.refused.rules.deck import PICTURES
from companion.vision.pictures import load_picture
from tests.english import english

LINE_OF_FOUR, SQUARE = "0,0,1,0;1,0,2,0;2,0,3,0;3,0,4,0", "0,0,1,0;0,0,0,1;1,0,1,1;0,1,1,1"
THREE = ["Ada", "Ben", "Cleo"]


def cards(*patterns):
    laid = examples.refused([f"card:1:{sticks}" for sticks in patterns], examples.house_faces("matchstix"))
    return upload(examples.photograph(laid, 1, (1280, 720), 10))


def stalk(kind):
    return {(0, -4): (kind, "NS"), **{(0, -row): ("stem", "NS") for row in (1, 2, 3)}, (0, 0): ("base", "N")}


def test_a_photo_of_ones_own_cards_shows_them_to_nobody_else(home):
    home.start("matchstix")
    ben = seated(home, "Ben", has_touch=True, is_mobile=True)
    captures = ben.locator("input[type=file]").evaluate_all("(all) => all.map((e) => e.getAttribute('capture'))")
    assert captures == ["environment", None] * 2  # the camera and the gallery, for the hand and for the table
    assert_accessible(ben)
    send_photo(ben, cards(LINE_OF_FOUR), SECRET_HAND)
    expect(ben.locator(".cards > li")).to_have_count(1)
    assert (home.table.follower.frame, home.table.follower.reading, home.session.moves) == (None, None, ())

    send_photo(ben, cards(SQUARE), SECRET_HAND)
    press(ben, "Add them to the others")
    expect(ben.locator(".cards > li")).to_have_count(2)
    home.session.play({"event": "action", "lift": [[4, 0], [5, 0]]})
    ben.locator(".toolbar").scroll_into_view_if_needed()
    expect(ben.locator(".call.alert")).to_be_in_viewport(ratio=0.9)


def test_play_again_asks_before_it_puts_a_game_away(home):
    home.start("fyra", START, {"event": "finish"})
    home.start("fyra", START)
    running, phone = home.session, home.phone()
    assert (
        phone.evaluate(
            "fetch('/api/start/fyra', {method: 'POST', body: '{\"players\": [\"X\"]}'}).then((r) => r.status)"
        )
        == 400
    )
    visit(phone, "history", "Past games")
    press(phone, "Play again")
    press(dialog(phone), "Cancel")
    assert home.session is running
    press(phone, "Play again")
    press(phone, "Put it away")
    expect(phone.locator("h1")).to_contain_text("Lay two tiles")


def test_a_phone_is_told_that_its_seat_was_taken_and_that_a_restart_shut_it_out(home):
    home.start("fyra", START)
    laptop, first, second = home.laptop(), seated(home, "Ada"), home.phone()
    press(second, "Ada")
    press(second, "Use this phone instead")
    expect(first.locator(".table")).to_contain_text("Another phone has taken Ada's seat.")
    spoken(laptop, "Another phone has taken Ada's seat.")
    second.close()

    home.launch()
    expect(first.get_by_role("alert")).to_contain_text("Let phones in again")
    press(laptop, "Let phones in again")
    expect(first.get_by_role("alert")).to_be_empty()


def test_a_notice_leaves_the_toolbar_free_and_long_names_are_whole(home):
    home.start("fyra", players=["Maximiliana Featherstonehaugh", "Ben"])
    page = home.laptop()
    for size in (page.viewport_size, PHONE):
        page.set_viewport_size(size)
        send_photo(page, {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"shopping list"})
        page.locator(".toolbar").scroll_into_view_if_needed()
        notice, toolbar = (page.locator(part).bounding_box() for part in (".notices .note", ".toolbar"))
        assert notice["y"] + notice["height"] < toolbar["y"]
        assert page.locator(".name").first.evaluate("(e) => e.scrollWidth <= e.clientWidth")
        expect(page.locator(".facts")).to_contain_text("Lowest score wins")


def test_a_lesson_survives_a_reload_and_a_double_tap_and_a_second_lesson(home):
    page = home.laptop("setup/fairy/pieces")
    send_photo(page, SAMPLES / "fairy-lesson.jpg")
    page.get_by_role("radio", name="Base").dblclick()
    page.reload()
    expect(page.locator(".faces .named")).to_have_count(1)
    visit(page, "setup/refused/pieces", "Re-Fused")
    send_photo(page, SAMPLES / "fairy-lesson.jpg")
    expect(page.get_by_label("What is the picture of?")).to_be_visible()
    visit(page, "setup/fairy/pieces", "Fairy")
    press(page, "Teach 1 piece")

    press(page, "Base")
    dialog(page).get_by_role("radio", name="Rot").check()
    press(page, "Rename it")
    press(page, "Rot")
    assert home.table.packs.labels("fairy") == ["rot:N"]
    press(page, "Forget this piece")
    expect(page.locator("main")).to_contain_text("Nothing taught yet")


def test_play_by_tapping_is_remembered(home):
    home.start("fyra")
    home.launch(None)
    page = home.laptop("setup/fyra")
    with page.expect_response("**/camera/use"):
        page.get_by_role("radio", name="None: photos or taps").dispatch_event("change")
    home.launch(None)
    assert home.table.follower.source is None


def test_joining_fairy_names_a_plant_too_many_and_the_day_and_an_undo_unteaches(home):
    home.start("fairy", players=THREE)
    page, plants = (home.laptop(), [stalk(kind) for kind in ("flower", "leaf", "thorn", "stem")])
    example = examples.fairy(plants, [], examples.house_faces("fairy"))
    send_photo(page, upload(examples.photograph(example, 1, (1280, 720), 10)))
    press(page, "The whole table")
    expect(page.locator(".table")).to_contain_text("I can see 4 plants, but 3 are playing")
    for asked, answer in (("Which day", "Day 4"), ("(1 of", "Ada"), ("(2 of", "Ben")):
        press(page.locator(".call", has_text=asked), answer)
    press(page, "Fix")
    press(page, "Day: one more")
    expect(page.get_by_role("group", name="Day")).to_contain_text("5")

    page.get_by_role("button", name="Stem, row").first.click()
    dialog(page).get_by_role("radio", name="Golden flower").check()
    with page.expect_response("**/correction"):
        press(page, "It's really this tile")
    expect(page.get_by_role("button", name="Golden flower, row")).to_be_visible()
    taught = len(home.table.packs.pack("fairy").samples)
    for button, change in (("Undo", -1), ("Redo what was undone", 0)):
        with page.expect_response(f"**/{button[:4].lower()}"):
            press(page, button)
        assert len(home.table.packs.pack("fairy").samples) == taught + change


def test_a_tap_on_a_tiny_plant_brings_it_closer(home):
    stalks = [{"event": "tile", "plant": 0, "col": 0, "row": -row, "kind": "stem", "buds": "NS"} for row in range(1, 8)]
    home.start("fairy", *stalks, players=[*THREE, "Dev", "Eli", "Fay"])
    page = home.phone()
    press(page, "Just watch the game")
    press(page, "Fix")
    page.get_by_role("button", name="Stem, row 1").click()
    expect(page.locator(".plant")).to_have_count(1)
    assert page.get_by_role("button", name="Stem, row 1").bounding_box()["width"] >= 40
    assert_accessible(page)


def test_a_fyra_tile_that_matches_nothing_is_placed_by_tapping_the_drawing(home):
    home.start("fyra", {"event": "begin", "tiles": [["red"] * 4] * 2})
    page = home.laptop()
    page.get_by_role("button", name="Enter a tile").press("Enter")
    page.keyboard.type("bbyw")
    page.keyboard.press("Enter")
    expect(page.locator(".panel")).to_contain_text("Nothing matches")
    expect(page.locator(".picks li")).to_have_count(0)
    press(page, "Empty, on the near side of row 2 from the far edge, cell 4 from the left")
    press(page, "Turn it")
    page.get_by_role("button", name="Lay it here").press("Enter")
    expect(page.get_by_role("button", name="Enter a tile")).to_be_focused()
    assert (3, 2) in home.session.state.pile


def test_fyras_words_agree_with_its_drawing_after_a_photo_from_another_side(home):
    home.start("fyra")
    page, picture = home.laptop(), load_picture(SAMPLES / "fyra-1.jpg")
    for quarters in (0, 1, 2):
        send_photo(page, upload(np.rot90(picture, quarters)))
        press(page, "Fix")
        expect(page.get_by_role("alert")).to_contain_text("has been read")
        expect(page.locator(".board > g")).to_have_attribute(
            "transform", re.compile(f"rotate.{90 * home.session.turned} ")
        )
        cells = page.locator(".spot:not(.empty)").evaluate_all(
            "(all) => all.map((e) => [e.getBoundingClientRect().y, e.getBoundingClientRect().x, e.ariaLabel])"
        )
        _, _, first = min((round(y / 5), x, label) for y, x, label in cells)
        assert first.endswith("row 1 from the far edge, cell 1 from the left")
        assert f"Row 1: {first.partition(',')[0].lower()}" in english(home.session.view())["description"]
        page.reload()


def test_counts_that_are_unsure_are_not_headlined(home):
    home.table.look("fyra")
    page, picture = home.laptop("play"), load_picture(SAMPLES / "fyra-1.jpg")
    send_photo(page, upload(picture))
    expect(page.locator("h1")).to_contain_text("red")
    middle = np.mean([piece.centre for piece in home.table.follower.reading.pieces if piece.grid == 0], axis=0)
    send_photo(page, upload(picture[:, : int(middle[0])]))
    expect(page.locator("h1")).to_have_text("I can't be sure")


def test_a_picture_that_runs_downward_is_drawn_so(home):
    name = next(iter(DOWN))
    home.start("refused", *({"event": "lay", "card": f"{name}:{part}/{PICTURES[name]}"} for part in (1, 2)))
    top, below = (home.laptop().locator(".area .part").nth(part).bounding_box() for part in (0, 1))
    assert top["x"] == below["x"] and top["y"] < below["y"] and top["height"] > top["width"]
