"""From a new installation's home page to an answer: one tap and one photo."""

import json
import re
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect
from screens import (
    SAMPLES,
    answer_for,
    assert_accessible,
    choose,
    points,
    press,
    scores,
    send_photo,
    spoken,
    until,
    upload,
    visit,
)

from calibration.measuring import examples
from calibration.styles.fairy import any_style
from companion.cli import main
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.layout import at_origin, mirrored
from companion.play.device import Device
from companion.sources.pushed import Pushed
from companion.vision.pictures import load_picture
from tests.drawn import layout_of

HOOK = layout_of("+-+-+-+\n|\n+")
FORK = layout_of("+-+-+-+\n  |\n  +")
LONG_FLOWER = {(0, 0): ("base", "N"), (0, -1): ("stem", "NS"), (0, -2): ("flower", "NS"), (0, -3): ("thorn", "NS")}


def cards_beside(layout, *cards):
    example = examples.matchstix(
        layout, [Card(at_origin(card), 1) for card in cards], examples.house_faces("matchstix")
    )
    return upload(examples.photograph(example, 2, (1280, 720), 12))


def test_a_card_is_checked_and_the_score_is_kept_from_there(home):
    page = home.laptop()
    assert_accessible(page)
    assert page.get_by_label("Check a card").get_attribute("capture") is None
    send_photo(page, cards_beside(HOOK, HOOK), "Check a card")
    expect(page.locator(".verdict")).to_have_text("Yes It matches.")
    spoken(page, "Yes.")
    expect(page.locator(".sliding .mark.lay")).to_have_count(4)
    assert_accessible(page)

    send_photo(page, cards_beside(HOOK, FORK, mirrored(HOOK)), "Take another photo")
    expect(page.locator(".verdict")).to_have_text([re.compile(r"^No .*1 stick is in a"), re.compile(r"^No .*mirror")])
    expect(page.locator(".differing .mark")).to_have_count(1)
    assert_accessible(page)
    page.reload()
    press(page, "Show card 2 on the sticks")
    expect(page.locator(".differing .mark")).to_have_count(0)

    send_photo(page, cards_beside(HOOK), "Take another photo")
    expect(page.locator(".verdict")).to_have_text(re.compile("^Can't tell I can't see a card"))
    send_photo(page, cards_beside(HOOK, FORK), "Take another photo")
    press(page, "Keep score from here")
    press(page, "Start")
    expect(page.locator(".table")).to_be_visible()
    assert len(home.session.state.layout) == 4


def test_colours_and_dice_are_counted_on_a_phone_while_a_game_goes_on(home):
    home.start("refused", {"event": "lay", "card": "whale:1/3"})
    page, counts = home.phone(color_scheme="dark"), answer_for("fyra-1.jpg")["counts"]
    press(page, "All games")
    assert_accessible(page)
    send_photo(page, SAMPLES / "fyra-1.jpg", "Count colours")
    expect(page.locator(".verdict")).to_contain_text(f"{min(counts, key=counts.get).capitalize()} lead")
    expect(page.locator(".colour-counts button")).to_have_text([str(count) for count in counts.values()])
    page.locator(".colour-counts button").first.click()
    assert_accessible(page)
    press(page, "All games")
    choose(page, voice=True)
    send_photo(page, SAMPLES / "dice-3.jpg", "Read the dice")
    expect(page.locator(".verdict")).to_have_text("4, 5, 6 and 6 That makes 21.")
    spoken(page, "4, 5, 6 and 6")
    assert_accessible(page)
    assert home.session.game.name == "refused" and len(home.session.moves) == 1


def test_a_plant_is_scored_with_its_reasons_and_a_boxed_one_leads_to_teaching(home):
    def photo(faces):
        return upload(examples.photograph(examples.fairy([LONG_FLOWER], [], faces), 1, (1280, 720), 10))

    page, boxed = home.laptop(), any_style(5)
    send_photo(page, photo(examples.house_faces("fairy")), "Score a plant")
    expect(page.locator(".verdict")).to_have_text("2 points 1 for 1 flower and 1 for 1 long branch. It has 2 thorns.")
    page.locator(".to-tap").click()
    expect(page.locator(".quick .note")).to_contain_text(
        "It takes a 4 or more. The chance is 50% with 1 die, 75% with 2 dice"
    )
    assert_accessible(page)
    send_photo(page, photo(lambda label: boxed(*label.split(":"))), "Take another photo")
    expect(page.locator(".verdict")).to_contain_text("Can't tell")
    press(page, "Set up my game")
    expect(page.locator("main")).to_contain_text("One picture is enough")
    press(page, "Back")
    expect(page.locator("h1")).to_have_text("Score a plant")


def test_a_wrong_answer_is_mended_and_saved_as_a_regression_test_that_fails(home, tmp_path, capsys):
    page = home.laptop()
    send_photo(page, SAMPLES / "dice-2.jpg", "Read the dice")
    press(page, "Fix")
    press(page, "Dice that show 6: one less")
    press(page, "Dice that show 5: one more")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.locator(".quick .note")).to_contain_text("Dice that show 5: 1")
    press(page, "Fix")
    press(page, "Finish fixing")
    press(page, "Make a report")
    until(page, "document.querySelector('.report-pictures img')?.naturalWidth > 0")
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "Save the file")
    download.value.save_as(report := tmp_path / "reports" / download.value.suggested_filename)
    assert zipfile.ZipFile(report).namelist() == ["report.json", "pictures/1.jpg"]
    assert main(["recheck", str(report.parent), "--json"]) == 1
    line = json.loads(capsys.readouterr().out)
    assert line == {"report": str(report), "right": False, "why": "Still wrong: Dice that show 5 and Dice that show 6."}


def test_each_question_lies_in_its_own_games_card_and_dice_lead_to_no_boxed_game(home):
    page = home.laptop()
    for game, question in (("fyra", "Count colours"), ("matchstix", "Check a card"), ("fairy", "Score a plant")):
        expect(page.locator(f".game-card.{game}")).to_contain_text(question)
    send_photo(page, SAMPLES / "dice-2.jpg", "Read the dice")
    press(page, "Keep score from here")
    expect(page.locator("h1")).to_have_text("Any other game")


def test_check_a_card_minds_the_mirror_rule_of_the_device_and_of_a_running_game(home):
    page, photo = home.laptop(), cards_beside(HOOK, mirrored(HOOK))
    choose(page, **{"options.matchstix": {"mirror": "yes"}})
    send_photo(page, photo, "Check a card")
    expect(page.locator(".verdict.yes")).to_be_visible()
    home.start("matchstix", mirror="no")
    send_photo(page, photo, "Take another photo")
    expect(page.locator(".verdict.no")).to_contain_text("mirror image")


def test_keep_score_keeps_the_table_through_other_pages_a_reload_other_answers_and_a_running_game(home):
    home.start("refused", {"event": "lay", "card": "whale:1/3"})
    page, other = home.laptop("quick/fyra"), home.phone()
    send_photo(page, SAMPLES / "fyra-1.jpg")
    press(page, "Keep score from here")
    page.get_by_label("Player 1's name").fill("Zoë")
    for away, back in (("How to play", "Choose the players"), ("Solve a puzzle", "Back")):
        press(page, away)
        press(page, back)
    quick = home.dashboard.app.extensions["quick_answers"]
    for _ in range(8):
        quick.answers.add(Device("another phone", host=False), None)
    page.reload()
    expect(page.get_by_role("img", name="The picture that was read")).to_be_visible()
    press(page, "Start with a guide to the rules")
    press(page, "Put it away")
    counts = answer_for("fyra-1.jpg")["counts"]
    expect(scores(page)).to_have_text(points(counts["red"], counts["blue"]))
    visit(other, "play", "Zoë")


def test_keep_score_says_so_when_a_restart_has_lost_the_picture(home):
    page = home.laptop("quick/fyra")
    send_photo(page, SAMPLES / "fyra-1.jpg")
    press(page, "Keep score from here")
    home.launch()
    page.reload()
    expect(page.locator("main")).to_contain_text("That picture is no longer here")


@pytest.mark.parametrize("by_photo", [True, False])
def test_keep_score_loses_neither_a_live_camera_nor_the_picture_of_one_that_has_gone(home, by_photo):
    picture = load_picture(SAMPLES / "fyra-1.jpg")

    def camera():
        source = Pushed(clock=lambda: 0.0)
        source.push(np.full_like(picture, 120) if by_photo else picture)
        return source

    home.launch(camera)
    page, counts = home.laptop("quick/fyra"), answer_for("fyra-1.jpg")["counts"]
    send_photo(page, upload(picture)) if by_photo else press(page, "Look again")
    press(page, "Keep score from here")
    if not by_photo:
        home.table.ask_camera(home.table.cameras.use_none)
    press(page, "Start")
    expect(scores(page)).to_have_text(points(counts["red"], counts["blue"]))
    assert (home.source is not None) == by_photo
    if by_photo:
        press(page, "Settings")
        press(page, "Pause the camera")
        press(page, "Watch the table again")
        expect(page.locator(".activity")).not_to_have_text("Paused")
