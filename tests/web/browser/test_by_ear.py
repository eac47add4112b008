"""Playing with no screen: keys, live regions, the voice, and places that a finger can find."""

import re

import pytest
from playwright.sync_api import expect
from screens import START, assert_accessible, choose, dialog, photo_of, press, seated, send_photo, spoken

from calibration.measuring import examples

FOUR = {"event": "four"}
FOCUSED = """() => {
  const e = document.activeElement;
  return e.matches("button, a, input, [role=button]") ? e.ariaLabel ?? (e.labels?.[0] ?? e).textContent : "";
}"""


class Listener:
    """Has Tab, Enter and the other keys, and hears only what has the focus and what the live regions say."""

    def __init__(self, page):
        self.page = page
        choose(page, voice=False)

    def find(self, name, key="Tab"):
        for _ in range(80):
            if re.match(name, self.page.evaluate(FOCUSED)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reached {name}")

    def press(self, name, hears=None):
        self.find(name)
        self.page.evaluate("document.querySelectorAll('[role=log] p').forEach((heard) => heard.remove())")
        self.page.keyboard.press("Enter")
        if hears:
            self.hears(hears)

    def hears(self, words):
        expect(self.page.locator("[role=log] p").filter(has_text=words).last).to_be_attached()

    def asks(self, key, words):
        self.page.keyboard.press(key)
        expect(self.page.locator("[role=log] p").last).to_contain_text(words)


def fyra(listener):
    for tile in ("rbyw", "ywbr"):
        listener.press("Enter a tile")
        listener.page.keyboard.type(tile)
        listener.press("Add this tile")
    listener.press("Start the pile", hears="The pile is ready.")
    listener.asks("d", "Row 1: red cross, blue square")
    for name in ("Ada", "Ben", "Ada", "Ben", "Ada"):
        listener.asks("t", f"{name}'s turn")
        listener.press("I matched all four", hears=f"{name} matched all four")
    return "Ada wins"


def matchstix(listener):
    listener.asks("d", "The shape has 5 sticks")
    for words in ("One more action, Ada", "That was the last action"):
        listener.press("Pick up the stick that runs right from row 1, joint 1")
        listener.press("Remove it", hears=words)
    listener.press("Score Ada's card", hears="How many points")
    listener.press("3 points", hears="That card is worth 3 points")
    listener.press("No more cards")
    return "Ada wins with 3 points"


def fairy(listener):
    listener.find("Open bud")
    listener.page.keyboard.press("Enter")
    listener.find("Stem")
    listener.find("Flower", "ArrowRight")
    listener.press("Grow it", hears="Ada has 5 points")
    listener.press("Night falls", hears="oungest")
    listener.press("Ada is youngest", hears="Ben or Cleo")
    listener.press("Ben is youngest")
    for name in ("Ben", "Cleo"):
        listener.hears(f"{name} attacks")
        listener.press("Ada's plant: flower", hears="The target is")
        listener.press("I rolled a 1", hears="Not enough")
    return "Ada wins with 5 points"


def refused(listener):
    listener.press("Set of 4, from the hand", hears="Ada has 8 points")
    listener.press("End Ada's turn", hears="Ben's turn")
    listener.asks("u", "Undone")
    listener.press("End Ada's turn", hears="Ben's turn")
    listener.press("End Ben's turn", hears="Ada's turn. Draw")
    listener.press("Set of 4, from the hand")
    return "Ada wins with 16 points"


@pytest.mark.parametrize(
    ("play", "opening"),
    [
        (fyra, []),
        (matchstix, [{"event": "pile", "count": 0}]),
        (fairy, [{"event": "score", "player": 0, "score": 4}]),
        (refused, []),
    ],
)
def test_a_game_is_played_to_its_winner_by_keys_and_live_regions_alone(home, play, opening):
    home.start(play.__name__, *opening, players=["Ada", "Ben", "Cleo"][: 3 if play is fairy else 2])
    listener = Listener(home.laptop())
    listener.hears(play(listener))
    assert not any(listener.page.evaluate("asked.spoken"))


def test_the_keys_work_anywhere_but_in_a_text_field_and_bare_letters_can_be_switched_off(home):
    home.start("fyra", START, FOUR, FOUR)
    page = home.laptop()
    listener, score = Listener(page), "Ada has 2 points and Ben has 2 points."
    names = page.locator("button, a, input, [role=button]").evaluate_all("(all) => all.map((e) => e.textContent)")
    assert names[:3] == ["Say the score", "Say whose turn it is", "Repeat the last thing said"]
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.offsetWidth") > 44
    listener.asks("Enter", score)
    listener.asks("t", "Ada's turn.")
    listener.asks("h", "Look for four corners")
    listener.asks("r", "Look for four corners")
    page.keyboard.press("?")
    expect(dialog(page).get_by_role("log")).to_contain_text("U: Undo the last move.")
    page.keyboard.press("s")
    expect(dialog(page).get_by_role("log")).to_contain_text(score)
    assert_accessible(page)
    page.keyboard.press("Escape")

    press(page, "Enter a tile")
    page.keyboard.press("r")
    expect(dialog(page).get_by_role("log")).to_have_text("red cross")
    page.keyboard.press("Escape")
    press(page, "Settings")
    page.get_by_role("switch", name="Single-letter keys").uncheck()
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    listener.asks("Alt+Shift+KeyU", "Undone")
    assert len(home.session.moves) == 2

    choose(page, letters=True)
    home.start("refused", {"event": "lay", "card": "fox:1/3"})
    press(page, "Lay a card for Ada")
    press(page, "A picture that isn't here")
    page.get_by_label("What is the picture of?").press_sequentially("bus")
    expect(page.get_by_label("What is the picture of?")).to_have_value("bus")
    assert len(home.session.moves) == 1


def test_a_screen_reader_reaches_the_actions_before_the_cells(home):
    home.start("fyra", START)
    page = home.laptop()
    press(page, "Fix")
    places = page.locator("main button, main [role=button]").evaluate_all(
        "(all) => all.map((e) => !!e.closest('.board'))"
    )
    assert places == sorted(places) and sum(places) == 20


def test_three_levels_of_talk_and_never_the_voice_and_a_live_region_at_once(home):
    home.start("fyra", START)
    pages = {level: home.laptop() for level in ("Only what needs us", "Turns and scores", "Every move")}
    for level, page in pages.items():
        press(page, "Settings")
        page.get_by_role("radio", name=level).check()
        press(page, "Close")
    home.session.play({"event": "place", "col": 3, "row": 1, "corners": ["blue", "red", "red", "yellow"]})
    for page in pages.values():
        expect(page.locator("h1")).to_have_text("Ben's turn.")
    home.session.play({"event": "finish"})
    for page in pages.values():
        spoken(page, "wins")
        expect(page.get_by_role("log")).to_be_empty()
    needs, turns, moves = ([text for text in page.evaluate("asked.spoken") if text] for page in pages.values())
    assert turns[0] == "Ada has 4 points and Ben has 2 points. Ben's turn."
    assert moves[0] == f"Ada matched 1 corner, and draws 1 tile. {turns[0]}"
    assert needs == ["Ben wins with only 14 points!"]


def test_a_question_that_stays_open_is_spoken_once(home):
    home.start("matchstix", {"event": "action", "lay": [[0, 0], [0, 1]]})
    page = home.laptop()
    press(page, "Score Ben's card")
    spoken(page, "How many points")
    for number, x in enumerate((4, 3, 2), start=1):
        home.session.play({"event": "action", "lift": [[x, 0], [x + 1, 0]]})
        expect(page.locator(".spare")).to_contain_text(f"{number} stick")
    assert " ".join(page.evaluate("asked.spoken")).count("How many points") == 1


def test_places_are_told_from_each_listeners_own_seat(home):
    home.start("fyra", START, {"event": "place", "col": 3, "row": 0, "corners": ["white", "red", "red", "blue"]})
    laptop, phone = home.laptop(), seated(home, "Ben")
    press(phone, "Settings")
    phone.get_by_role("radio", name="At the top").check()
    press(phone, "Close")
    for page, side in ((laptop, "right"), (phone, "left")):
        press(page, "Enter a tile")
        page.keyboard.type("rbbr")
        press(page, "Add this tile")
        expect(page.locator(".picks")).to_contain_text(f"It goes to the {side} of the tile that was just laid.")

    home.start("matchstix", {"event": "action", "lay": [[0, 0], [0, 1]]})
    expect(phone.locator(".table.matchstix")).to_be_visible()
    Listener(phone).asks("d", "towards you from row 1, joint 6")
    Listener(laptop).asks("d", "towards you from row 1, joint 1")


def test_a_question_about_a_piece_says_where_it_lies(home):
    home.start("fairy", players=["Ada", "Ben", "Cleo"])
    page = home.laptop()
    plants = [{(0, -1): (kind, "NS"), (0, 0): ("base", "N")} for kind in ("flower", "leaf", "thorn")]
    send_photo(page, photo_of(examples.fairy(plants, [], examples.house_faces("fairy"))))
    press(page, "The whole table")
    spoken(page, "Whose is this plant?")
    heard = " ".join(page.evaluate("asked.spoken"))
    assert re.search(r"Whose is this plant\? \(1 of \d\) It is (on your|at the far|near you|in the middle)", heard)
    assert "marked" not in heard
