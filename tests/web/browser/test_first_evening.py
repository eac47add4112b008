"""A first evening from video: setting up, a guided round, and a report."""

import re
import zipfile
from functools import partial

import msgspec
import numpy as np
from filming import FAR, NEAR, Filmed
from playwright.sync_api import expect
from screens import assert_accessible, dialog, points, press, scores, spoken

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


def test_setting_up_aims_the_camera_checks_the_reading_and_ends_with_a_verdict(home, tmp_path):
    home.launch(lambda: Filmed(tmp_path, pile(3), span=480))
    page = home.laptop("new/fyra")
    press(page, "Set up my game")
    expect(page.locator(".setup")).to_contain_text(re.compile(r"It looks (\d|1\d|2\d)° away .* high enough"))
    expect(page.locator(".dial")).to_be_visible()
    assert_accessible(page)
    press(page, "Next: check the reading")
    press(page, "Look now")
    spoken(page, "4 red, 2 blue, 2 yellow and 2 white. Is that right?")
    press(page, "Yes, that is right")
    expect(page.locator(".setup")).to_contain_text("Now reach in")
    table = home.source
    table.watched()
    table.reach(NEAR, (0, 0), hold=0.6)
    expect(page.locator(".setup")).to_contain_text("I saw a hand")
    play_between(table)
    press(page, "Yes, that is right")
    spoken(page, "Hands-free")
    assert_accessible(page)
    press(page, "Done")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()


def test_a_guided_round_is_followed_and_a_wrong_move_is_reported(home, tmp_path):
    home.launch(lambda: Filmed(tmp_path, {}, span=480))
    page = home.laptop("new/fyra")
    page.get_by_label("Player 1's name").fill("Ada")
    press(page, "Player 1's picture, robot or head start")
    dialog(page).get_by_role("radio", name="Frog").check()
    assert_accessible(page)
    press(page, "Done")
    page.get_by_label("Player 2's name").fill("Benedikt")
    press(page, "Start with a guide to the rules")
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
    press(page, "Stop the guide")
    expect(page.locator(".headline.paint-red")).to_have_text("Ada's turn.")
    expect(scores(page)).to_have_text(points(4, 4))
    assert_accessible(page)

    press(page, "Fix")
    page.locator(".panel .move-list button").first.click()
    press(page, "It didn't happen")
    press(page, "Change it")
    expect(scores(page)).to_have_text(points(4, 2))
    press(page, "Finish fixing")
    press(page, "Make a report")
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
    press(elsewhere, "Player 2's picture, robot or head start")
    expect(dialog(elsewhere).get_by_role("radio", name="Frog")).to_be_checked()
