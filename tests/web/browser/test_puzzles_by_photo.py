"""Puzzles with no live camera, and beside a game."""

from playwright.sync_api import expect
from screens import START, assert_accessible, photo_of, press, send_photo, visit

from calibration.measuring import examples
from companion.games.fairy import puzzles as fairy
from tests.drawn import layout_of

PILE = [(2 * col, 2 * row, tile.split()) for (col, row), tile in {
    (0, 0): "red blue yellow white", (1, 0): "yellow white blue red", (0, 1): "blue blue red yellow",
}.items()]  # fmt: skip
LOOSE = (8, 0, ["blue", "blue", "red", "yellow"])


def begin(page, game, level):
    visit(page, f"puzzle/{game}", "Puzzles")
    page.get_by_role("radio", name=f"Level {level}").check()
    press(page, "Start the puzzle")
    expect(page.locator(".headline")).to_be_visible()


def fyra(*tiles):
    return photo_of(examples.fyra(tiles, examples.house_faces("fyra")))


def test_fyras_level_is_checked_and_taking_the_tile_away_solves_nothing(home):
    page = home.laptop()
    begin(page, "fyra", 2)
    send_photo(page, fyra(*PILE, LOOSE))
    expect(page.locator("h1")).to_contain_text("the pile shows 12 corners, and this level needs 16")
    press(page, "Change the level")
    begin(page, "fyra", 1)
    send_photo(page, fyra(*PILE, LOOSE))
    expect(page.locator("h1")).to_contain_text("Ready!")
    send_photo(page, fyra(*PILE))
    expect(page.locator("h1")).to_contain_text("Where did you lay it?")
    assert_accessible(page)
    cells = page.get_by_role("region", name="Your table")
    cells.get_by_role("button", name="White ring").first.click()
    expect(page.locator("h1")).to_contain_text("doesn't match all four corners there")
    cells.locator(".spot[aria-label^='Blue square']").filter(has=page.locator("image")).evaluate_all(
        "(all) => all.forEach((cell) => cell.dispatchEvent(new MouseEvent('click')))"
    )
    expect(page.locator("h1")).to_have_text("You found it: 4 corners!")


def test_a_puzzle_on_a_phone_leaves_the_game_on_the_table_and_shows_what_differs(home, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)
    home.start("fyra", START)
    game, laptop, phone = home.session, home.laptop(), home.phone()
    begin(phone, "matchstix", 1)
    send_photo(
        phone, photo_of(examples.matchstix(layout_of("+-+-+\n|   |\n+   +"), [], examples.house_faces("matchstix")))
    )
    expect(phone.locator("h1")).to_contain_text("Not yet as in the drawing.")
    expect(phone.get_by_role("region", name="Your table").locator(".mark").first).to_be_attached()
    assert_accessible(phone)

    begin(phone, "fairy", 1)
    *lying, missing = sorted(
        fairy.make(1, 3)["plants"][0]["tiles"], key=lambda tile: abs(tile["col"]) + abs(tile["row"])
    )
    plant = {(tile["col"], tile["row"]): (tile["kind"], tile["buds"]) for tile in lying}
    send_photo(phone, photo_of(examples.fairy([plant], [], examples.house_faces("fairy"))))
    expect(phone.locator("h1")).to_contain_text(
        f"1 tile is missing, or lies otherwise than in the drawing: {missing['kind']}"
    )
    expect(phone.get_by_role("region", name="Your table").locator(".mark.lay")).to_have_count(1)

    press(laptop, "I matched all four corners")
    press(phone, "Back to the game")
    expect(phone.locator("h1")).to_have_text("Ben's turn.")
    assert home.session is game and home.table.follower.frame is None
