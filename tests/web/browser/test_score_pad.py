"""Any other game, from a look at the dice to its place among past games."""

import io
from functools import partial

import numpy as np
from filming import FAR, NEAR, Filmed
from PIL import Image
from playwright.sync_api import expect
from screens import PHONE, SAMPLES, assert_accessible, dialog, press, send_photo, spoken, visit

from companion.staging.camera import Pose
from companion.staging.dice import DieStyle, lay_dice
from companion.storage.keepsakes import time_lapse

THROWS = [
    ([3, 4], "Rolled 3 and 4. That makes 7."),
    ([1, 5, 6], "Rolled 1, 5 and 6. That makes 12."),
    ([2, 2], "Rolled 2 and 2. That makes 4."),
]


def expect_scores(page, *scores):
    expect(page.locator(".player .score")).to_have_text([f"{score:,}" for score in scores])


def key_in(page, *keys):
    for key in keys:
        press(page.locator(".pad-keys"), key)


def test_a_look_at_dice_leads_to_a_pad_with_a_title_that_is_remembered(home):
    page = home.laptop()
    send_photo(page, SAMPLES / "dice-2.jpg", "Read the dice")
    page.get_by_role("button", name="Keep score").click()
    page.get_by_label("What is the game called?").fill("<b>Hearts</b>")
    page.get_by_role("radio", name="The lowest").check()
    assert_accessible(page)
    press(page, "Start")
    expect(page.locator(".bar-title")).to_have_text("<b>Hearts</b>")
    key_in(page, "1", "2", "9", "Rub out", "5", "0", "Add 1,250")
    expect_scores(page, 1250, 0)
    assert_accessible(page)

    phone = home.phone()
    visit(phone, "play", "Player 2's turn")
    key_in(phone, "Minus", "4", "Add -4")
    expect(page.locator("h1")).to_have_text("Round 2: Player 1's turn.")
    assert_accessible(phone)
    page.get_by_role("radio", name="Player 2").check()
    page.get_by_role("textbox", name="Points").fill("-30")
    page.keyboard.press("Enter")
    expect_scores(page, 1250, -34)
    press(page, "Undo")
    expect_scores(page, 1250, -4)

    press(page, "Fix")
    page.locator(".move-list button").last.click()
    press(page, "It was another move")
    key_in(page, "Minus", "9", "Add -9")
    press(dialog(page), "Change it")
    press(page, "Finish fixing")
    visit(page, "play", "Round 2")
    expect_scores(page, -9, -4)
    press(page, "Finish the game now")
    spoken(page, "Player 1 wins with -9 points!")
    visit(page, "history", "Past games")
    expect(page.locator(".history")).to_contain_text("<b>Hearts</b>: won 1 of 1, best -9")

    elsewhere = home.laptop("new/other", viewport=PHONE)
    press(elsewhere, "<b>Hearts</b>")
    expect(elsewhere.get_by_role("radio", name="The lowest")).to_be_checked()


def test_each_throw_of_a_film_is_called_and_each_turn_keeps_a_picture(home, tmp_path):
    table, rng = Filmed(tmp_path, {}, span=420), np.random.default_rng(2)
    home.launch(lambda: table)
    home.start("other", title="Pig")
    page = home.laptop("play")
    press(page, "How to play")  # a browser speaks only after a tap
    press(page, "Back to the game")
    table.watched()
    for turn, (faces, call) in enumerate(THROWS):
        places = [Pose(40 * at - 40 + rng.uniform(-6, 6), rng.uniform(-40, 40), rng.uniform(0, 90)) for at in range(3)]
        dice = [(face, place, DieStyle()) for face, place in zip(faces, places, strict=False)]
        table.reach((NEAR, FAR)[turn % 2], (0, 0), {"dice": partial(lay_dice, dice=dice)})
        spoken(page, call)
        expect(page.locator(".pad .pad-die")).to_have_count(len(faces))
        press(page, "Next" if turn == 1 else f"Add {sum(faces)}")
        expect(page.locator(".pad .pad-die")).to_have_count(0)
    expect_scores(page, 11, 0)
    moves = home.session.moves
    assert [move.json["event"] for move in moves] == ["roll", "points", "roll", "next", "roll", "points"]
    assert all(home.session.picture(move.told.picture) for move in moves)
    assert Image.open(io.BytesIO(time_lapse(home.session))).n_frames >= len(THROWS)
