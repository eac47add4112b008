"""One laptop, no camera: starting, playing by taps, corrections, voice, hints and the history."""

import json
import re

import cv2
import numpy as np
import pypdfium2
from playwright.sync_api import expect
from screens import START, assert_accessible, dialog, points, press, scores, spoken, until, visit

from tests.english import english

FOUR = {"event": "four"}
ODD_NAME = "<img src=x onerror=alert(1)>"


def type_tile(page, letters):
    """By keyboard alone: one letter a corner."""
    page.get_by_role("button", name="Enter a tile").focus()
    page.keyboard.press("Enter")
    for key in (*letters, "Enter"):
        page.keyboard.press(key)
    expect(dialog(page)).to_be_hidden()


def test_two_taps_start_a_game_that_is_legible_and_keeps_the_screen_awake(home):
    page = home.laptop()
    page.get_by_role("link", name="Matchstix").click()
    press(page, "Start")
    expect(page.locator("h1")).to_contain_text("Player 1's turn")
    for selector in ("h1", ".score"):
        assert page.locator(selector).first.evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)") >= 40
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    until(page, "asked.wakeLocks === 1")
    page.evaluate("hide(true); hide(false)")
    until(page, "asked.wakeLocks === 2")


def test_names_and_house_rules_are_kept_and_names_stay_text(home):
    page = home.laptop("new/fairy")
    page.get_by_label("Player 1's name").fill(ODD_NAME)
    page.get_by_label("Player 2's name").fill("Zoë")
    page.get_by_text("House rules").click()
    page.get_by_role("button", name=re.compile("one more")).click()
    press(page, "Start with the printed kit, or by tapping")
    expect(page.locator(".name")).to_have_text([ODD_NAME, "Zoë", "Player 3"])
    assert home.session.setup.options["goal"] == 6
    expect(page.locator("img[src=x]")).to_have_count(0)

    visit(page, "new/fyra", "Fyra")
    expect(page.get_by_label("Player 2's name")).to_have_value("Zoë")
    page.get_by_label("Player 3's name").fill("zoë")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("same name")


def test_fyra_by_keyboard_and_ear(home):
    home.start("fyra")
    page = home.laptop()
    for tile in ("rbyw", "ywbr"):
        type_tile(page, tile)
    page.get_by_role("button", name="Start the pile with these").press("Enter")
    spoken(page, "The pile is ready. Ada has 2 points and Ben has 2 points. Ada's turn.")

    type_tile(page, "byry")
    places = page.locator(".picks > li")
    expect(places).to_have_count(5)
    assert [re.search(r"Matches (\d)", text)[1] for text in places.all_inner_texts()] == list("42211")
    assert_accessible(page)
    page.get_by_role("button", name="Lay it here").press("Enter")
    spoken(page, "Ada matched all four corners! Ben's turn.")

    page.keyboard.press("d")
    spoken(page, english(home.session.view())["description"])
    spoken(page, english(home.session.view())["last_move"]["words"])

    page.get_by_role("button", name="Fix").press("Enter")
    page.get_by_role("button", name="Red cross, row 1 from the far edge, cell 1 ").focus()
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Yellow dots, row 2 from the far edge, cell 2 ")).to_be_focused()
    page.keyboard.press("Enter")
    dialog(page).get_by_role("button", name="Red cross").press("Enter")
    expect(scores(page)).to_have_text(points(3, 2))
    expect(page.get_by_role("button", name="Red cross, row 2 from the far edge, cell 2 ")).to_be_focused()


def test_the_family_has_the_last_word(home):
    home.start("fyra", START)
    page = home.laptop()
    page.get_by_role("button", name="I matched all four corners").dblclick()
    expect(page.locator("h1")).to_have_text("Ben's turn.")
    press(page, "Undo")
    expect(page.locator("h1")).to_have_text("Ada's turn.")
    assert len(home.session.moves) == 1
    expect(page.locator("button.player, .drawing [role=button]")).to_have_count(0)
    press(page, "Fix")
    press(page, "Redo what was undone")
    expect(page.locator(".player.on-turn")).to_contain_text("Ben")

    page.locator(".player").first.click()
    press(page, "Score: one more")
    expect(scores(page)).to_have_text(points(3, 2))
    assert_accessible(page)
    press(dialog(page), "It's Ada's turn")
    expect(page.locator(".player.on-turn")).to_contain_text("Ada")

    assert_accessible(page)
    press(page, "The box is empty: end the game")
    press(page, "Finish fixing")
    expect(page.locator(".sum").first.locator("tr")).to_have_text(
        ["2 corners showing red+2", "2 tiles in hand+8", "Set by hand+1", "Total11"]
    )
    expect(page.locator("h1")).to_contain_text("wins")
    expect(page.get_by_role("img", name="Score chart")).to_be_visible()
    expect(page.locator(".confetti")).to_be_attached()
    assert_accessible(page)
    press(page, "Play again")
    expect(page.locator("h1")).to_contain_text("Lay two tiles")
    expect(page.locator(".name")).to_have_text(["Ada", "Ben"])


def test_matchstix_by_taps(home):
    home.start("matchstix")
    page = home.laptop()
    expect(page.get_by_role("button", name="Add a stick")).to_have_count(14)
    page.get_by_role("button", name="Pick up the stick").last.click()
    press(page, "Remove it")
    expect(page.locator("h1")).to_have_text("One more action, Ada.")

    press(page, "Draw a card's shape")
    for column in (2, 3, 4):
        press(dialog(page), f"Add a stick that runs right from row 1, joint {column}")
    assert_accessible(page)
    press(page, "Add this card")
    expect(page.locator(".cards")).to_contain_text("It matches!")

    press(page, "Score it for Ben")
    press(page, "2 points")
    expect(scores(page)).to_have_text(points(0, 2))

    press(page, "Fix")
    press(page, "No stick runs right from row 1, joint 4")
    expect(page.locator(".drawing")).to_contain_text("3 sticks at the side")


def test_the_drawn_sticks_can_be_seen(home):
    home.start("matchstix")
    page = home.laptop()
    until(page, "performance.getEntriesByType('resource').some((r) => r.name.includes('=stick'))")
    shot = cv2.imdecode(np.frombuffer(page.locator(".board").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    red = cv2.inRange(shot, (0, 0, 150), (110, 110, 255))
    assert cv2.connectedComponents(cv2.dilate(red, np.ones((3, 3))))[0] - 1 == 5


def test_fairy_by_taps(home):
    home.start("fairy", players=["Ada", "Ben", "Cleo"])
    page = home.laptop()
    page.get_by_role("application", name="Ben's plant").get_by_role("button", name="Open bud").click()
    dialog(page).get_by_role("radio", name="Flower", exact=True).check()
    assert_accessible(page)
    press(page, "Grow it")
    expect(scores(page)).to_have_text(points(0, 1, 0))

    press(page, "Night falls")
    press(page, "Ada is youngest")
    page.get_by_role("button", name="Ben's plant: flower").click()
    expect(page.locator(".to-beat")).to_have_text("It takes a 4 or more")
    expect(page.locator(".die-button.enough")).to_have_count(3)
    press(page, "I rolled a 5")
    expect(page.locator(".last-roll")).to_contain_text("Pruned!")
    press(page, "Fix")
    press(page, "This die is no 5")
    press(dialog(page), "2")
    press(page, "Change it")
    expect(page.locator(".last-roll")).to_contain_text("No 4 or more")
    press(page, "Finish fixing")

    page.get_by_role("button", name="Ben's plant: flower").click()
    press(page, "Roll 1 die on the screen")
    expect(page.get_by_role("button", name="Roll 1 die on the screen")).to_be_hidden()
    assert [move.json["event"] for move in home.session.moves].count("roll") == 2


def test_refused_by_taps(home):
    home.start("refused")
    page = home.laptop()
    press(page, "Lay a card for Ada")
    assert_accessible(page)
    press(dialog(page), "snail, part 1 of 2")
    press(page, "Missing: snail, part 2 of 2")
    press(page, "Collect the snail: 4 points")
    expect(scores(page)).to_have_text(points(4, 0))

    home.session.play({"event": "lay", "card": "owl:1/2"})
    expect(page.get_by_role("button", name="owl, part 1 of 2")).to_be_visible()
    press(page, "End Ada's turn")
    expect(page.locator("h1")).to_contain_text("Ben")
    press(page, "Relocate")
    press(page, "owl, part 1 of 2")
    press(page, "Move 1 card")
    expect(page.locator(".area").last).to_contain_text("Owl")
    press(page, "Set of 3")
    expect(scores(page)).to_have_text(points(4, 3))


def test_hints_are_off_until_asked_for_and_nudge_first(home):
    home.play_until("fairy", lambda view: view["round"] > 1 and view["attack"] and not view["attack"]["target"])
    page = home.laptop()
    expect(page.locator(".picks")).not_to_contain_text("chance")
    expect(page.get_by_role("button", name="Hint", exact=True)).to_have_count(0)
    press(page, "Settings")
    page.get_by_role("switch", name="Hints").check()
    assert_accessible(page)
    press(page, "Close")

    press(page, "Hint")
    expect(page.locator(".call.hint")).to_contain_text("Look at")
    expect(page.locator(".mark.target")).to_have_count(0)
    press(page, "Show how")
    expect(page.locator(".call.hint")).to_contain_text(re.compile(r"% chance.*would lose"))
    expect(page.locator(".mark.target")).to_have_count(1)

    home.start("matchstix", players=["Ada"])
    home.session.play({"event": "cards", "cards": [{"sticks": [[[x, 0], [x + 1, 0]] for x in range(5)]}]})
    expect(page.locator(".cards")).to_contain_text("1 action away")
    press(page, "Hint")
    press(page, "Show how")
    expect(page.locator(".mark.lay")).to_have_count(1)


def test_scrubbing_and_changing_a_past_move(home):
    home.start("fyra", START, FOUR, FOUR)
    page = home.laptop()
    press(page, "Fix")
    press(page, "Show all moves")
    expect(page.locator(".said")).to_contain_text("Ben matched all four")
    page.get_by_role("slider").fill("2")
    expect(page.locator(".said")).to_contain_text("Ada matched all four")

    press(page, "It was another move")
    type_tile(page, "rrrb")
    press(page, "Lay it here")
    press(page, "Change it")
    expect(page.locator(".said")).to_contain_text("Ada matched 2 corners")
    press(page, "Later move")
    expect(page.locator(".said")).to_contain_text("Ben matched all four")
    press(page, "It didn't happen")
    press(page, "Change it")
    expect(page.locator(".scrubber")).to_contain_text("Move 2 of 2")
    press(page, "Back")
    expect(scores(page)).to_have_text(points(4, 2))


def test_history_carries_on_exports_and_deletes(home):
    home.start("fyra", START, FOUR, {"event": "finish"})
    home.start("matchstix", players=["Cleo", "Dev"])
    home.start("refused")
    page = home.laptop("history")
    games = page.locator(".past-game")
    expect(games).to_have_count(3)
    expect(page.locator(".history")).to_contain_text("Won 1 of 1 game")

    with page.expect_download() as saving:
        press(page, "Save as a spreadsheet")
    assert "Ada" in saving.value.path().read_text(encoding="utf-8-sig")
    press(games.last, "Moves")
    with page.expect_download() as saving:
        press(page, "Save this game")
    assert json.loads(saving.value.path().read_bytes())["game"] == "fyra"

    press(page, "Back")
    press(games.first, "Delete")
    press(page, "Delete it")
    expect(games).to_have_count(2)
    press(games.first, "Carry on")
    expect(page.locator("h1")).to_contain_text("Cleo's turn")


def test_the_kit_button_gives_a_pdf(home):
    page = home.laptop("new/refused")
    press(page, "Print a kit")
    with page.expect_download() as saving:
        press(page, "Letter paper")
    assert saving.value.suggested_filename == "refused-letter.pdf"
    assert pypdfium2.PdfDocument(saving.value.path().read_bytes())[0].get_size() == (612, 792)
