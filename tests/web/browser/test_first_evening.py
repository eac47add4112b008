"""The meeting, a guided round and the view from across the room, all from video."""

import re
import zipfile
from functools import partial

import msgspec
import numpy as np
from filming import FAR, NEAR, Filmed
from playwright.sync_api import expect
from screens import SAMPLES, assert_accessible, dialog, points, press, scores, send_photo, spoken

from companion.games.fyra.film.scenes import CELL, lay_pile
from companion.games.fyra.film.style import house_style
from companion.reports import Report
from companion.reports.recheck import still_wrong
from companion.staging.camera import Pose
from tests.sources.playback import play_between

TILES = [
    (-2, -1, ["red", "blue", "yellow", "white"]),
    (0, -1, ["yellow", "white", "blue", "red"]),
    (0, 0, ["red", "blue", "red", "red"]),
    (-3, -2, ["blue", "blue", "red", "yellow"]),
]


def pile(count):
    return {"pile": partial(lay_pile, tiles=TILES[:count], style=house_style(), pose=Pose())}


def lay(table, side, count):
    table.reach(side, (np.array(TILES[count - 1][:2]) + 0.5) * CELL, pile(count))


def test_the_meeting_ends_with_a_verdict(home, tmp_path):
    home.launch(lambda: Filmed(tmp_path, {}, span=480))
    page = home.laptop(as_new=True)
    page.get_by_role("link", name="Fyra").click()
    expect(page.locator(".call")).to_contain_text("First time?")
    assert_accessible(page)
    press(page, "Show me your set")
    expect(page.locator(".meet")).to_contain_text("Lay three tiles face up")
    table = home.source
    table.watched()
    lay(table, NEAR, 3)
    expect(page.get_by_role("status")).to_have_text("I see 4 red, 2 blue, 2 yellow and 2 white. Is that right?")
    expect(page.locator(".meet")).to_contain_text(re.compile(r"It looks (\d|1\d|2\d)° away .* high enough"))
    expect(page.locator(".dial")).to_be_visible()
    assert_accessible(page)
    press(page, "Yes")
    expect(page.locator(".meet")).to_contain_text("Now reach in")
    table.reach(NEAR, (0, 0), hold=0.6)
    expect(page.get_by_role("status")).to_contain_text("I saw a hand")
    play_between(table)
    press(page, "Yes")
    expect(page.get_by_role("status")).to_contain_text("Hands-free")
    spoken(page, "Hands-free")
    assert_accessible(page)
    press(page, "Let's play")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    expect(page.locator(".call")).to_have_count(0)


def test_with_no_camera_the_meeting_goes_by_a_photo_and_says_what_would_help(home):
    page = home.phone(color_scheme="dark")
    page.goto(page.url.replace("#/phone", "#/meet/fairy"))
    send_photo(page, SAMPLES / "fairy-1.jpg", "The table")
    expect(page.get_by_role("status")).to_contain_text("1 caterpillar, 3 thorns, 4 leaves")
    assert_accessible(page)
    press(page, "Yes")
    expect(page.locator(".meet")).to_contain_text("throw a die")
    press(page, "Yes")
    expect(page.get_by_role("status")).to_contain_text("Photos only")
    expect(page.locator(".meet")).to_contain_text("Prop up a phone")


def test_a_guided_round_is_read_from_across_the_room_and_a_wrong_move_is_reported(home, tmp_path):
    home.launch(lambda: Filmed(tmp_path, {}, span=480))
    page = home.laptop("new/fyra", as_new=True)
    page.get_by_label("Player 1's name").fill("Ada")
    press(page, "Player 1's seat")
    dialog(page).get_by_role("radio", name="Frog").check()
    assert_accessible(page)
    press(page, "Done")
    page.get_by_label("Player 2's name").fill("Benedikt")
    press(page, "Teach us to play")
    coach = page.locator(".coach")
    expect(coach).to_contain_text("Lay any two tiles")
    table = home.source
    table.watched()
    lay(table, NEAR, 2)
    expect(coach).to_contain_text("Ada is red and Benedikt is blue")
    spoken(page, "Ada, lay a tile partly on the pile")
    expect(page.locator(".overlay .mark.lay")).to_have_count(1)
    assert_accessible(page)
    lay(table, NEAR, 3)
    expect(coach).to_contain_text("Ada, draw one tile")
    page.reload()
    lay(table, FAR, 4)
    expect(coach).to_contain_text("Ada, look for four corners")
    press(page, "Got it")
    expect(coach).to_contain_text("if no tile of yours fits")
    press(page, "Stop teaching")
    expect(page.get_by_role("img", name="Ada is to play")).to_be_visible()
    expect(page.locator(".todo .cover")).to_be_visible()
    expect(scores(page)).to_have_text(points(4, 4))
    assert_accessible(page)

    press(page, "That's wrong")
    press(page, "That move didn't happen")
    expect(scores(page)).to_have_text(points(4, 2))
    assert_accessible(page)
    press(page, "It's right now")
    with page.expect_download() as download:
        press(page, "Save the file")
    download.value.save_as(file := tmp_path / "report.zip")
    assert not re.search(b"Ada|Benedikt|frog", zipfile.ZipFile(file).read("report.json"))
    report = Report.from_bytes(file.read_bytes())
    assert still_wrong(report) == ["cells", "counts", "scores", "turn"]
    as_read = msgspec.structs.replace(report.mistake, true=report.mistake.read)
    assert still_wrong(Report(report.game, as_read, report.jpegs, None)) == []  # so it is that very mistake again

    elsewhere = home.laptop("new/matchstix")
    elsewhere.get_by_label("Player 2's name").fill("ada")
    press(elsewhere, "Player 2's seat")
    expect(dialog(elsewhere).get_by_role("radio", name="Frog")).to_be_checked()
