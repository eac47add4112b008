"""The play screen as a whole: few controls, nothing that jumps, whole names, and one colour for each player."""

import cv2
import pytest
from playwright.sync_api import expect
from screens import PHONE, SAMPLES, START, TELEVISION, assert_accessible, choose, press, seated, send_photo, upload

from companion.games import BOXED, load
from companion.vision.pictures import load_picture
from companion.words.message import Verbatim

SHARED_CONTROLS = """() => [...document.querySelectorAll("#app :is(a, button, input, summary, [role=button])")]
  .filter((e) => !e.closest(".panel, .drawing, .keys")).map((e) => (e.labels?.[0] ?? e).textContent)"""
BOXES = "(all) => all.map((e) => [e.className, ...Object.values(e.getBoundingClientRect().toJSON()).slice(0, 3)])"
BROKEN_WORDS = """(all) => all.flatMap(({firstChild: text}) => [...text.data.matchAll(/\\S+/g)].filter((word) => {
  const range = new Range();
  range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
  return range.getClientRects().length > 1 || range.getBoundingClientRect().width > text.parentNode.clientWidth + 1;
}).map((word) => word[0]))"""


def test_the_play_screen_has_at_most_eight_controls_besides_the_games_own(home):
    home.start("fyra", START)
    for page in (home.laptop(), seated(home, "Ada", has_touch=True, is_mobile=True)):
        choose(page, hints=True)
        page.reload()
        expect(page.get_by_role("button", name="Hint", exact=True)).to_be_visible()
        assert 7 <= len(page.evaluate(SHARED_CONTROLS)) <= 8


@pytest.mark.parametrize("viewport", [TELEVISION, PHONE], ids=["television", "phone"])
def test_nothing_moves_when_a_message_comes_and_no_name_breaks(home, viewport):
    home.start("fyra", START)
    page = home.laptop(viewport=viewport)
    parts = page.locator(".talk, .scores, .drawing, .panel, .toolbar")
    before = parts.evaluate_all(BOXES)
    home.session.play(
        {"event": "score", "player": 0, "score": 100}, {"event": "cell", "col": 0, "row": 0, "colour": "blue"}
    )
    expect(page.locator(".call.question")).to_contain_text("set by hand")
    assert parts.evaluate_all(BOXES) == before
    home.table.packs.troubles["fyra"] = Verbatim("A very long message. " * 30)
    home.table.changes.announce()
    page.keyboard.press("h")
    expect(page.locator(".talk .call")).to_have_count(3)
    assert parts.evaluate_all(BOXES) == before

    home.start("matchstix", players=["Maximiliana Featherstone", "", "", "", "", "Bartholomew"])
    expect(page.locator(".name")).to_have_count(6)
    assert page.locator(".name, h1").evaluate_all(BROKEN_WORDS) == []
    assert_accessible(page)


def test_a_fyra_player_has_the_colour_of_their_tiles_everywhere(home):
    seats = [{"avatar": "purple"}, {"avatar": "frog"}, {}, {}]
    home.start("fyra", START, {"event": "four"}, players=["Ada", "Ben", "Cleo", "Dev"], seats=seats)
    page = home.laptop()
    expect(page.locator(".headline.paint-blue .avatar.paint-blue svg")).to_be_visible()
    expect(page.locator(".left")).to_have_text("Tiles in the box 54")
    press(page, "Fix")
    press(page, "Finish the game now")
    press(page, "Finish fixing")
    for seat, colour in enumerate(("red", "blue", "yellow", "white")):
        for part in (".player", ".sum", ".chart polyline"):
            expect(page.locator(part).nth(seat)).to_contain_class(f"paint-{colour}")
    assert_accessible(page)


def test_the_picture_closes_in_on_the_pieces_and_a_card_shown_in_vain_marks_the_stick_to_move(home):
    home.start("matchstix")
    page = home.laptop()
    hook = [[[x, 0], [x + 1, 0]] for x in range(4)] + [[[0, 0], [0, 1]]]
    home.session.play({"event": "claim", "player": 1, "sticks": hook})
    expect(page.locator(".board .mark.lift, .board .mark.lay")).to_have_count(2)
    home.start("fyra")
    expect(page.locator(".table.fyra")).to_be_visible()
    wide = cv2.copyMakeBorder(load_picture(SAMPLES / "fyra-1.jpg"), 100, 100, 300, 300, cv2.BORDER_REPLICATE)
    send_photo(page, upload(wide))
    expect(page.locator(".picture:not(.blank) .read polygon").first).to_be_attached()
    box, frame, pieces = (page.locator(part).bounding_box() for part in (".picture", ".frame", ".read"))
    assert frame["width"] > box["width"]
    assert box["x"] <= pieces["x"] and pieces["x"] + pieces["width"] <= box["x"] + box["width"]


@pytest.mark.parametrize("game", BOXED)
def test_the_guided_round_tells_every_rule(home, game):
    home.start(game, *[START] * (game == "fyra"), players=["Ada", "Ben", "Cleo"])
    page, told = home.laptop(f"how/{game}"), set()
    with page.expect_response("**/guide") as answer:
        press(page, "Guide us as we play")
    while instruction := answer.value.json()["state"]["guide"]["instruction"]:
        expect(page.locator(".coach")).to_contain_text(instruction["words"])
        told.update(instruction["rules"])
        with page.expect_response("**/guide") as answer:
            press(page, "Got it")
    solo_rules = game == "matchstix"
    assert told == set(range(len(load(game).views.HOW_TO_PLAY) - solo_rules))
