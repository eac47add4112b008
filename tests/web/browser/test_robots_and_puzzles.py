"""Each game to its end against the robot, a puzzle, and what is kept of them."""

import io
import json
from functools import partial
from random import Random
from urllib.parse import unquote

import cv2
import numpy as np
import pytest
from filming import FAR, NEAR, Filmed
from PIL import Image
from playwright.sync_api import expect
from screens import PHONE, SAMPLES, assert_accessible, dialog, press, spoken, until
from visitors import eventually

from calibration.measuring.dealer import Dealer
from companion.games.fyra.film.scenes import CELL, lay_pile, showing
from companion.games.fyra.film.style import house_style
from companion.games.fyra.rules.pile import footprint, matches
from companion.games.interface.robots import Mind
from companion.games.interface.search import HARD
from companion.games.matchstix.film import scenes as matchstix
from companion.games.matchstix.film.style import StickStyle
from companion.games.matchstix.puzzles import make
from companion.games.matchstix.rules import atlas, layout
from companion.sources.pushed import Pushed
from companion.staging.camera import Pose
from companion.vision.geometry import project
from companion.vision.pictures import load_picture
from tests.english import english

# Each is joined near its end, by a short pile or by the scores.
NEAR_THE_END = {
    "matchstix": [{"event": "pile", "count": 1}],
    "fairy": [{"event": "score", "player": 0, "score": 4}],
    "refused": [{"event": "score", "player": player, "score": 13} for player in (0, 1)],
}


def seat_a_robot(page, level="Hard robot"):
    press(page, "Player 2's picture, robot or head start")
    dialog(page).get_by_role("radio", name=level).check()
    press(page, "Done")


def robots_request(home):
    """Once it has made the moves that need no hands, however long it thinks."""
    robots = home.table.activity.robots
    decided = eventually(lambda: home.table.ask_settled(lambda: robots.decided and robots.shown()))
    return english(decided)[0]["request"]


class Family:
    """They deal for everyone, and play their own pieces as the hints would."""

    def __init__(self, home):
        self.session, self.robots, self.rng = home.session, home.table.activity.robots, Random(4)
        self.dealer, self.table = Dealer(self.session.game.name, Random(4)), home.table
        self.people = [seat for seat in range(len(self.session.setup.players)) if seat != 1]
        self.hands, self.done = {seat: ((), 0) for seat in self.people}, {seat: set() for seat in self.people}

    def draw(self, count):
        held = [*self.robots.hand(1), *(piece for seat in self.people for piece in self.hand(seat))]
        for _ in range(count):
            held.append(self.dealer.draw(self.session.state, held))
        return held[len(held) - count :]

    def hand(self, seat):
        return self.session.hand_since(seat, *self.hands[seat])

    def act(self):
        session = self.session
        for seat in self.people:
            request = session.game.robot(session.state, Mind(seat, HARD, self.hand(seat), self.done[seat], self.rng))
            if request and (request.events or request.wants or request.parts_with):
                hand = [*self.hand(seat), *self.draw(request.wants)]
                if request.parts_with:
                    hand.remove(request.parts_with)
                self.hands[seat] = tuple(hand), session.version
                self.done[seat] |= {request.chore} - {"enough"}
                return request.events and session.play(*request.events)
        return session.play(self.dealer.event(session.state))


@pytest.mark.parametrize("game", NEAR_THE_END)
def test_a_game_is_played_to_its_end_against_the_robot_by_taps(home, game):
    page = home.laptop(f"new/{game}", viewport=PHONE)
    seat_a_robot(page)
    page.locator("form [type=submit]").click()
    robot, its_hand = page.locator(".call.robot"), page.get_by_role("region", name="Robot's hand")
    expect(its_hand).to_be_visible()
    home.session.play(*NEAR_THE_END[game])
    family, tasks, entered = Family(home), 0, False
    while True:
        request = robots_request(home)
        if request and request["wants"]:
            spoken(page, "Robot says: Please draw")
            if not entered:  # one goes in by hand, and turns out to be a mistap
                entered = True
                press(page, "Add to its hand")
                dialog(page).locator(".primary, .part").first.click()
                its_hand.locator("li button").click()
                expect(its_hand.locator("li button")).to_have_count(0)
            hand = [*family.robots.hand(1), *family.draw(request["wants"])]
            family.robots.show(1, list(map(home.session.game.held, hand)))
            home.table.changes.announce()
        elif request and request["task"]:
            home.table.changes.announce()
            expect(robot).to_contain_text(request["words"])
            if (tasks := tasks + 1) == 2:
                assert_accessible(page)
            with page.expect_response("**/robot/done") as answer:
                press(robot, "I have done it")
            assert answer.value.ok
        elif home.session.state.over:
            break
        else:
            family.act()
    if game == "matchstix":
        press(page, "No more cards: show the result")
    expect(page.locator(".player.won").first).to_be_visible()
    assert tasks >= 2
    press(page, "Save a keepsake")
    until(page, "document.querySelector('img.keepsake')?.naturalWidth > 0")
    expect(page.locator(".keep")).to_contain_text("this game has none")
    assert_accessible(page)


def test_fyra_is_played_against_the_robot_from_video_and_kept(home, tmp_path):
    style, tiles = (
        house_style(),
        [(1, 0, ["red", "blue", "yellow", "white"]), (3, 0, ["yellow", "white", "blue", "red"])],
    )
    held = [["red", "red", "blue", "white"], ["white", "yellow", "yellow", "blue"], ["blue", "red", "blue", "yellow"]]

    def things():
        hand = [(3 * place, 0, corners) for place, corners in enumerate(held) if corners]
        spot = partial(lay_pile, tiles=hand, style=style, pose=Pose(-258, -125))
        return {"pile": partial(lay_pile, tiles=[*tiles], style=style, pose=Pose()), "hand": spot}

    def lay(side, col, row, corners):
        tiles.append((col, row, corners))
        table.reach(side, ((col + 0.5) * CELL, (row + 0.5) * CELL), things())

    def lay_own():
        fit = next(fit for fit in matches(showing(tiles), ("red", "white", "blue", "yellow")) if fit.overlap == 1)
        lay(NEAR, fit.col, fit.row, fit.corners)

    def lay_the_robots(side, astray=False):
        """Going by the marks on the camera's picture alone."""
        expect(robot).to_contain_text("Please lay this tile for me")
        expect(page.locator(".overlay .pointed image")).to_have_count(4)
        marks, grid = robots_request(home)["marks"], home.table.follower.grids()[0]
        places = table.stage.camera.on_table(project(grid, [mark["place"] for mark in marks])) / CELL
        cells = {tuple(place): mark["label"] for place, mark in zip(np.rint(places).astype(int), marks, strict=True)}
        spot = tuple(map(int, min(cells)))
        corners = [cells[cell] for cell in footprint(spot)]
        at = next(at for at, tile in enumerate(held) if tile and "".join(corners) in 2 * "".join(tile))
        held[at] = None
        if astray:
            fit = next(f for f in matches(showing(tiles), tuple(corners)) if f.overlap < 4 and (f.col, f.row) != spot)
            spot, corners = (fit.col, fit.row), fit.corners
        lay(side, *spot, corners)

    home.launch(lambda: Filmed(tmp_path, {"pile": things()["pile"]}))
    page = home.laptop("new/fyra")
    seat_a_robot(page)
    press(page, "Player 1's picture, robot or head start")
    press(page, "Head start: one more")
    press(page, "Done")
    press(page, "Start")
    expect(robot := page.locator(".call.robot")).to_contain_text("Please draw 3 tiles for me")
    table = home.source
    expect(page.locator(".scores")).to_contain_text("1 point head start")
    press(page, "Mark its spot")
    corner = page.locator(".to-drag").bounding_box()
    page.mouse.move(corner["x"] + 2, corner["y"] + 2)
    page.mouse.down()
    page.mouse.move(corner["x"] + 0.38 * corner["width"], corner["y"] + 0.3 * corner["height"], steps=3)
    page.mouse.up()
    expect(page.get_by_role("button", name="Move its spot", exact=True)).to_be_visible()
    home.session.play({"event": "pile", "count": 4})
    table.reach(FAR, (-190, -115), things())
    lay_own()
    expect(page.locator(".robot-hand img")).to_have_count(3)
    assert_accessible(page)
    for turn in range(4):
        lay_the_robots((NEAR, FAR)[turn % 2], astray=turn == 1)
        if home.session.state.over:
            break
        expect(page.locator("h1")).to_have_text("Player 1's turn.")
        if home.session.state.last.draw:
            held[held.index(None)] = ["white", "white", "red", "yellow"]
            table.reach(FAR, (-190, -115), things())
        lay_own()
        if home.session.state.over:
            break
    spoken(page, "That is not quite the move that Robot meant")
    assert sum("not quite" in words for words in page.evaluate("asked.spoken")) == 1
    laid = [move.state.last.player for move in home.session.moves if move.json["event"] in ("place", "four")]
    assert laid == [0, 1, 0, 1, 0, 1, 0][: len(tiles) - 2]

    press(page, "Save a keepsake")
    with page.expect_download() as download:
        press(page, "Save the card")
    assert Image.open(download.value.path()).width == 1080
    with page.expect_download() as download:
        press(page, "Save the time-lapse")
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).n_frames == len(tiles) - 1
    press(page, "Show the link and its code")
    until(page, "document.querySelector('img.code')?.naturalWidth > 0")
    play = json.loads(unquote(page.get_by_role("link", name="Open BG Stats").get_attribute("href").split("data=")[1]))
    assert [player["score"] for player in play["players"]] == home.session.rules.scores(home.session.state)
    assert play["game"]["highestWins"] is False
    assert_accessible(page)


def test_a_puzzle_is_solved_from_video_and_remembered(home, tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)
    puzzle, style = make(2, 3), StickStyle()
    start, card = (frozenset((*a, *b) for a, b in one["sticks"]) for one in (puzzle, puzzle["cards"][0]))

    def show(sticks):
        shape = partial(matchstix.lay_layout, sticks=[*map(layout.ends, sticks)], style=style, pose=Pose(-120, -70))
        spares = {at: partial(matchstix.lay_stick, style=style, pose=Pose(370, 50 * at)) for at in range(2)}
        table.reach(
            NEAR, (0, 0), {"shape": shape} | {at: spares[at] if at < 6 - len(sticks) else None for at in spares}
        )

    def next_to(sticks, distance):
        after = (action.after(sticks) for action in layout.actions(sticks))
        in_view = (one for one in after if len(one) > 3 and min(map(min, one)) > -2 and max(map(max, one)) < 5)
        return next(one for one in in_view if atlas.distance(one, card) == distance and not layout.matches(one, start))

    home.launch(lambda: Filmed(tmp_path, {}, span=1000))
    page = home.laptop("new/matchstix")
    press(page, "Solve a puzzle")
    page.get_by_label("Who is solving?").fill("Ada")
    page.get_by_role("radio", name="Level 2").check()
    assert_accessible(page)
    press(page, "Start the puzzle")
    expect(heading := page.locator("h1")).to_contain_text("Lay the sticks as in the drawing")
    table = home.source
    table.watched()
    show(start)
    expect(heading).to_contain_text("Make the shape on the card in 2 actions")
    show(next_to(start, 2))
    expect(heading).to_contain_text("That way is longer")
    show(start)
    expect(heading).to_contain_text("Ready!")
    press(page, "Hint")
    press(page, "Show how")
    expect(page.locator(".overlay .pointed .mark").first).to_be_attached()
    assert_accessible(page)
    page.reload()
    show(halfway := next_to(start, 1))
    expect(heading).to_have_text("Good! 1 action to go.")
    show(next_to(halfway, 0))
    spoken(page, "You did it, in 2 actions!")
    expect(page.locator(".puzzle h2").first).to_have_text("Level 2. Ada has solved 1.")
    home.launch()
    expect(home.laptop("history").locator(".history")).to_contain_text("Matchstix: 1 puzzle")


def test_the_fairy_robot_keeps_to_what_it_asked_for_while_the_others_grow(home):
    home.start("fairy", players=["Ada", "Robot", "Cleo"], seats=[{}, {"robot": 1}, {}])
    page, robots = home.laptop(), home.table.activity.robots
    robots.show(1, [{"kind": kind, "buds": "ESW"} for kind in ("stem", "leaf", "thorn")])
    home.table.changes.announce()
    for row, asks in ((-1, "Please pass my"), (-4, "Please lay my")):
        expect(call := page.locator(".call.robot p")).to_contain_text(asks)
        asked = call.inner_text()
        for step in range(3):
            grown = {"event": "grow", "col": 0, "row": row - step, "kind": "stem", "buds": "NS", "force": True}
            home.session.play(grown | {"plant": 0})
            assert asked.endswith(robots_request(home)["words"])
        press(page, "I have done it")
    expect(page.locator(".plant").nth(1).locator("image")).to_have_count(3)  # and the next that it asks for


def test_the_robots_spot_goes_with_the_table_when_the_camera_is_moved_or_is_asked_for_again(home):
    picture = load_picture(SAMPLES / "fyra-1.jpg")
    height, width = picture.shape[:2]

    def show(picture):
        """As another camera, so that nothing is steadied."""
        home.table.ask_camera(lambda: home.table.follower.use_source(Pushed()))
        source = home.source
        eventually(lambda: source.push(picture.copy()) or home.table.follower.reading)

    home.start("fyra", players=["Ada", "Robot"], seats=[{}, {"robot": 1}])
    page, robots = home.laptop(), home.table.activity.robots
    robots.mark_spot(1, [0.6, 0.55, 0.85, 0.85])
    show(picture)
    show(
        cv2.warpAffine(
            picture, np.array([[1, 0, -0.1 * width], [0, 1, 0.0]]), (width, height), borderMode=cv2.BORDER_REPLICATE
        )
    )
    assert robots.spots[1] == pytest.approx((0.5, 0.55, 0.75, 0.85), abs=0.01)
    until(page, f"Math.abs(document.querySelector('.robot-spot')?.getAttribute('x') - {width / 2}) < 15")
    show(load_picture(SAMPLES / "fyra-2.jpg"))
    spoken(page, "The camera has moved")
    assert robots.spots == {}
