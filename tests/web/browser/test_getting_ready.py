"""Set up my game, the start screen's seats, and one tablet as camera and screen."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from screens import (
    SAMPLES,
    TO_EVERYONE,
    answer_for,
    assert_accessible,
    dialog,
    photo_of,
    points,
    press,
    scores,
    send_photo,
    until,
    visit,
)

from calibration.measuring import examples
from calibration.styles.fairy import any_style

STALK = {(0, -4): ("flower", "NS"), **{(0, -row): ("thorn", "NS") for row in (1, 2, 3)}, (0, 0): ("base", "N")}


@pytest.mark.parametrize("game", ["fairy", "refused"])
def test_a_boxed_game_leads_to_setting_up_first_unless_the_family_has_the_kit(home, game):
    page = home.laptop(f"new/{game}")
    expect(page.locator("form .primary")).to_have_text("Set up my game")
    press(page, "Set up my game")
    press(page, "Next: teach the pieces")
    press(page, "We play with the printed kit: skip this")
    press(page, "Back")
    expect(page.locator("form .primary")).to_have_text("Start")


def test_untaught_tiles_are_never_announced_and_lead_to_teaching(home):
    home.start("fairy", players=["Ada", "Ben", "Cleo"])
    page, boxed = home.laptop(), any_style(5)
    send_photo(page, photo_of(examples.fairy([STALK], [], lambda label: boxed(*label.split(":")))))
    press(page, "The whole table")
    expect(page.locator(".talk")).to_contain_text("I don't know these pieces yet")
    assert home.session.moves == ()
    press(page, "Set up my game")
    expect(page.locator("main")).to_contain_text("One picture is enough")
    press(page, "Back")
    expect(page.locator(".table.fairy")).to_be_visible()


def test_a_phone_checks_the_reading_by_photos_twice_while_a_game_goes_on(home):
    home.start("refused", {"event": "lay", "card": "fox:1/3"})
    page = home.phone(color_scheme="dark")
    visit(page, "setup/fairy/check", "Set up")
    for _ in range(2):
        send_photo(page, SAMPLES / "fairy-1.jpg")
        expect(page.locator(".setup")).to_contain_text("caterpillar ×1")  # noqa: RUF001
        press(page, "Yes, that is right")
        press(page, "Skip this")
        expect(page.locator(".verdict")).to_contain_text("Play from photos")
        expect(page.locator(".setup")).to_contain_text("Prop up a phone")
        assert_accessible(page)
        press(page, "Check again")
    assert len(home.session.moves) == 1


def test_the_text_about_the_kit_is_true_before_and_after_teaching(home):
    page = home.laptop("new/fairy")
    press(page, "Print a kit")
    expect(dialog(page)).to_contain_text("knows these pieces already")
    visit(page, "setup/fairy/pieces", "Set up")
    send_photo(page, SAMPLES / "fairy-lesson.jpg")
    page.get_by_role("radio", name="Base").click()
    press(page, "Teach 1 piece")
    press(page, "Next: check the reading")
    press(page, "Back")
    press(page, "Print a kit")
    expect(dialog(page)).to_contain_text("now goes by the pieces that you taught it")
    expect(dialog(page)).not_to_contain_text("knows these pieces already")


def test_a_robot_and_a_head_start_go_with_the_player_and_not_with_the_seat(home):
    page = home.laptop("new/fyra")
    first, second = (page.get_by_label(f"Player {number}'s name") for number in (1, 2))
    first.fill("Ada")
    press(page, "Player 1's picture, robot or head start")
    press(page, "Head start: one more")
    press(page, "Done")
    press(page, "Player 2's picture, robot or head start")
    dialog(page).get_by_role("radio", name="Easy robot").check()
    press(page, "Done")
    press(page, "Start")
    expect(page.locator(".favours")).to_have_text(["1 point head start", "Easy robot"])

    visit(page, "new/fyra", "Fyra")
    first.fill("Ben")
    second.fill("Ada")
    press(page, "Start")
    expect(page.locator(".favours")).to_have_text(["", "1 point head start"])


def test_a_tablets_code_that_comes_late_does_not_replace_an_address_that_is_being_typed(home):
    laptop, held = home.laptop("setup/fyra"), []
    laptop.route("**/api/sharing/tablet", lambda route: held.append(route))
    press(laptop, "Use a tablet as camera and screen")
    press(laptop, "Use a camera's address")
    laptop.get_by_label("The camera's address").fill("rtsp://")
    with laptop.expect_request_finished(lambda request: request.url.endswith("sharing/tablet")):
        held[0].continue_()
    laptop.evaluate("async () => { await fetch('/api/games'); await new Promise(requestAnimationFrame); }")
    expect(laptop.get_by_label("The camera's address")).to_have_value("rtsp://")


def test_one_tablet_is_the_camera_and_the_table_screen_by_a_code_that_only_the_table_screen_gives(home):
    laptop, guest = home.laptop("setup/fyra"), home.phone()
    assert guest.evaluate("fetch('/api/sharing/tablet', {method: 'POST'}).then((r) => r.status)") == 403
    press(laptop, "Use a tablet as camera and screen")
    until(laptop, "document.querySelector('img.code')?.complete")
    shot = cv2.imdecode(np.frombuffer(laptop.locator("img.code").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    link = cv2.QRCodeDetectorAruco().detectAndDecode(shot)[0]
    assert_accessible(laptop)
    laptop.close()

    tablet = home.tablet(link)
    tablet.get_by_role("link", name="Fyra").click()
    press(tablet, "Start")
    counts = answer_for("fyra-1.jpg")["counts"]
    expect(scores(tablet)).to_have_text(points(counts["red"], counts["blue"]))
    tablet.reload()
    until(
        tablet, "document.querySelector('video').srcObject?.active && document.querySelector('canvas')?.dataset.frame"
    )
    assert tablet.evaluate("fetch('/api/storage').then((r) => r.status)") == 200
    visit(guest, "play", "turn")
    expect(guest.get_by_label(TO_EVERYONE)).to_have_count(0)

    tablet.evaluate("fetch('/api/sharing', {method: 'POST', body: JSON.stringify({on: false})})")
    assert tablet.evaluate("fetch('/api/storage').then((r) => r.status)") == 200
    home.dashboard.sharing.close(forget=True)
    home.dashboard.sharing.open(home.dashboard.app.wsgi_app)
    assert home.dashboard.sharing.role_of(link.partition("#")[2]).name == "STRANGER"
