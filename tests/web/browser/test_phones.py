"""Phones: joining by the code, being the camera, and holding a private hand."""

import cv2
import numpy as np
from playwright.sync_api import expect
from screens import (
    SECRET_HAND,
    START,
    answer_for,
    assert_accessible,
    dialog,
    photo_of,
    points,
    press,
    scores,
    seated,
    send_photo,
    spoken,
    until,
)

from calibration.measuring import examples

LINE_OF_FOUR, SQUARE = "0,0,1,0;1,0,2,0;2,0,3,0;3,0,4,0", "0,0,1,0;0,0,0,1;1,0,1,1;0,1,1,1"
LOW_BATTERY = "navigator.getBattery = async () => ({level: 0.1, charging: false})"


def cards_spread_out(*patterns):
    return photo_of(examples.refused([f"card:1:{sticks}" for sticks in patterns], examples.house_faces("matchstix")))


def tiles_spread_out(*tiles):
    laid = [(3 * index, 0, tile.split()) for index, tile in enumerate(tiles)]
    return photo_of(examples.fyra(laid, examples.house_faces("fyra")))


def test_the_code_on_the_screen_lets_a_phone_in_and_the_switch_shuts_it_out(home):
    laptop = home.laptop("phones")
    expect(laptop.get_by_role("img", name="The code")).to_have_count(0)
    laptop.get_by_role("switch", name="Let phones join").check()
    until(laptop, "document.querySelector('img.code')?.complete")
    shot = cv2.imdecode(np.frombuffer(laptop.locator("img.code").screenshot(), np.uint8), cv2.IMREAD_COLOR)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(shot)[0] == home.dashboard.sharing.link != ""
    expect(laptop.get_by_role("img", name="not private")).to_have_count(2)
    assert_accessible(laptop)

    phone = home.phone()
    expect(phone.locator("h1")).to_have_text("You're in!")
    assert "join" not in phone.url
    laptop.get_by_role("switch", name="Let phones join").uncheck()
    expect(phone.get_by_role("alert")).to_contain_text("Looking for the table")

    phone.goto("about:blank")
    laptop.get_by_role("switch", name="Let phones join").check()
    expect(laptop.get_by_role("img", name="The code")).to_be_visible()
    phone.goto(home.dashboard.sharing.link.partition("join")[0])
    expect(phone.locator("main")).to_contain_text("Scan the code on the table screen")
    assert_accessible(phone)


def test_a_phone_is_the_camera_and_its_troubles_are_reported(home):
    home.start("fyra")
    laptop, phone = home.laptop(), home.phone()
    phone.evaluate(f"() => {{ {LOW_BATTERY} }}")
    press(phone, "Be the camera")
    press(phone, "Start the camera")
    counts = answer_for("fyra-1.jpg")["counts"]
    expect(scores(laptop)).to_have_text(points(counts["red"], counts["blue"]))
    for asked, answer in (("turn", "Ada"), ("Ada hold", "3"), ("Ben hold", "3"), ("in the box", "More")):
        press(laptop.locator(".call.question", has_text=asked), answer)  # the game is joined part way
    expect(laptop.locator(".table")).to_contain_text("battery is low")

    phone.evaluate("hide(true)")
    expect(laptop.locator(".picture-trouble")).to_contain_text("has locked")
    phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop(); hide(false)")  # as a lock does
    until(phone, "document.querySelector('video').srcObject.active")
    expect(laptop.locator(".picture-trouble")).to_have_count(0)

    phone.context.set_offline(True)
    expect(laptop.locator(".picture-trouble")).to_contain_text("stopped sending pictures")
    phone.context.set_offline(False)
    expect(laptop.locator(".picture-trouble")).to_have_count(0)

    home.launch()
    home.dashboard.sharing.open(home.dashboard.app.wsgi_app)
    expect(laptop.locator(".activity")).to_have_text("Watching")
    until(laptop, "document.querySelector('.read')?.children.length > 0")
    press(phone, "Stop the camera")
    expect(laptop.locator(".activity")).to_have_text("No camera")


def test_a_matchstix_hand_alerts_its_own_phone_only(home):
    home.start("matchstix")
    laptop, ada, ben = home.laptop(), seated(home, "Ada"), seated(home, "Ben")
    send_photo(ben, cards_spread_out(LINE_OF_FOUR, SQUARE), SECRET_HAND)
    expect(ben.locator(".cards > li")).to_have_count(2)
    expect(ben.locator(".call.alert")).to_have_count(0)

    home.session.play({"event": "action", "lift": [[4, 0], [5, 0]]})  # on Ada's turn
    expect(ben.locator(".call.alert")).to_contain_text("One of your cards matches!")
    assert ben.evaluate("asked.vibrations") == 1
    assert_accessible(ben)
    for other in (ada, laptop):
        expect(other.locator("h1")).to_have_text("One more action, Ada.")
        expect(other.locator(".cards, .call.alert")).to_have_count(0)

    press(ben, "Score it")
    spoken(laptop, "Ben's card matches")
    expect(ben.locator(".cards > li")).to_have_count(1)


def test_a_fyra_hand_shows_where_it_fits_and_survives_sleep_and_a_restart(home):
    home.start("fyra", START)
    ada = seated(home, "Ada")
    send_photo(ada, tiles_spread_out("blue yellow red yellow", "red red red blue"), SECRET_HAND)
    expect(ada.get_by_role("heading", name="11 places to lay")).to_be_visible()
    expect(ada.locator(".call.alert")).to_contain_text("You can match four corners!")

    ada.context.set_offline(True)
    home.session.play({"event": "score", "player": 1, "score": 9})
    ada.context.set_offline(False)
    expect(scores(ada)).to_have_text(points(2, 9))
    ada.reload()
    expect(ada.locator(".held li")).to_have_count(2)

    home.launch()
    home.dashboard.sharing.open(home.dashboard.app.wsgi_app)
    home.session.play({"event": "score", "player": 1, "score": 5})
    expect(scores(ada)).to_have_text(points(2, 5))
    press(ada, "Lay it here")
    expect(ada.locator(".held li")).to_have_count(1)


def test_six_phones_and_more_tabs_than_a_browser_has_connections(home, monkeypatch):
    monkeypatch.setattr("companion.play.changes.WAIT_SECONDS", 600)  # no connection comes free merely by waiting
    names = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay"]
    home.start("matchstix", players=names)
    phones = [seated(home, name) for name in names]
    tabs = [home.laptop()]
    for _ in range(6):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(home.dashboard.url)
    tabs[-1].get_by_role("button", name="Pick up the stick").last.click()
    press(tabs[-1], "Remove it")
    for screen in phones + tabs:
        expect(screen.locator("h1")).to_have_text("One more action, Ada.")

    press(phones[0], "Settings")
    press(phones[0], "Choose my seat")
    press(phones[0], "Ben")
    expect(dialog(phones[0])).to_contain_text("Ben is already on another phone")
