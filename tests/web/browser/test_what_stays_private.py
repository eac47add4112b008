"""Photos, secrets and names, as a family's devices handle them."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect
from screens import (
    PHONE,
    SAMPLES,
    SECRET_HAND,
    START,
    TO_EVERYONE,
    assert_accessible,
    dialog,
    press,
    send_photo,
    spoken,
    upload,
    visit,
)

from calibration.measuring import examples
from companion.words.message import Verbatim
from tests.english import english

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
LINUX = ANDROID.replace("Linux; Android 10; K", "X11; Linux x86_64")
QUESTION = "May the voice say your names?"


def test_joining_passes_the_real_warning_and_puts_the_secret_in_no_address(home):
    home.dashboard.share()
    link, asked = home.dashboard.sharing.link, []
    home.contexts.append(context := home.browser.new_context(viewport=PHONE))
    context.on("request", lambda request: asked.append(urlsplit(request.url)))
    phone = context.new_page()
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.goto(f"{link}stale")
    phone.get_by_role("button", name="Advanced").click()
    phone.get_by_role("link", name="Proceed").click()
    expect(phone.get_by_role("status")).to_contain_text("That code is no longer good")
    phone.goto(link)
    expect(phone.locator("h1")).to_have_text("You're in!")
    secret = urlsplit(link).fragment
    assert not [url for url in asked if url.scheme == "http" or secret in url.path + url.query]
    assert secret not in phone.url


def test_a_photo_of_my_hand_stays_private_though_the_seat_is_lost_while_it_is_taken(home):
    home.start("fyra", START)
    phone = home.phone()
    press(phone, "Ada")
    expect(phone.locator(".table.seated")).to_be_visible()
    with phone.expect_file_chooser() as camera:
        phone.get_by_text(SECRET_HAND, exact=True).click()
    home.table.activity.seating.sit("another phone", 0, insist=True)
    home.table.changes.announce()
    expect(phone.locator(".table")).to_contain_text("Another phone has taken Ada's seat.")
    tiles = examples.fyra([(0, 0, ["blue", "yellow", "red", "yellow"])], examples.house_faces("fyra"))
    camera.value.set_files(upload(examples.photograph(tiles, 1, (1280, 720), 10)))
    expect(phone.locator(".held li")).to_have_count(1)
    assert (home.table.follower.frame, english(home.session.view(0))["hand"]) == (None, [])


def test_keep_score_shows_a_guests_photo_only_if_it_is_of_the_table(home):
    phone = home.phone()
    visit(phone, "quick/fyra", "Count colours")
    send_photo(phone, SAMPLES / "fyra-1.jpg")
    for choice, public in (("My hand", False), ("The table", True)):
        visit(phone, "quick/fyra", "Count colours")
        press(phone, "Keep score from here")
        press(dialog(phone), choice)
        press(phone, "Start")
        expect(phone.locator(".table")).to_be_visible()
        assert (home.table.follower.frame is not None) == public


def test_a_guest_photographs_one_players_plant_and_teaches_only_by_a_correction_that_stands(home):
    home.start("fairy", players=["Ada", "Ben", "Cleo"])
    phone = home.phone()
    press(phone, "Just watch the game")
    plant = {(0, -1): ("stem", "NS"), (0, 0): ("base", "N")}
    photo = examples.photograph(examples.fairy([plant], [], examples.house_faces("fairy")), 1, (1280, 720), 10)
    with phone.expect_response("**/photo?table&player=1"):
        send_photo(phone, upload(photo), TO_EVERYONE)
        press(phone, "Only Ben's plant")
    assert [len(plant.tiles) for plant in home.session.state.plants] == [1, 2, 1]

    def correct():
        tile = {"grid": 1, "col": 0, "row": -1, "label": "thorn:NS"}
        phone.evaluate(
            "(tile) => fetch('/api/teach/fairy/correction', {method: 'POST', body: JSON.stringify(tile)})", tile
        )
        return "thorn:NS" in home.table.packs.labels("fairy")

    assert not correct()
    home.session.play({"event": "tile", "plant": 1, "col": 0, "row": -1, "kind": "thorn", "buds": "NS"})
    assert correct()


def test_a_guest_is_offered_nothing_that_is_the_table_screens_and_a_tablet_no_quit(home):
    home.start("fyra", START, {"event": "finish"})
    home.start("matchstix")
    phone, tablet = home.phone(), home.tablet()
    visit(phone, "review/1", "move by move")
    expect(phone.get_by_text("All moves")).to_be_visible()
    expect(phone.get_by_role("button", name="Fix").or_(phone.locator("button.player"))).to_have_count(0)
    visit(phone, "setup/fyra", "Set up")
    expect(phone.get_by_role("radio").or_(phone.get_by_role("switch"))).to_have_count(0)
    visit(phone, "setup/fairy/pieces", "Set up")
    expect(phone.locator("main")).to_contain_text("Name them on the table screen")
    expect(phone.get_by_role("alert")).to_be_empty()
    visit(tablet, "", "What shall we play?")
    expect(tablet.get_by_role("link", name="Bring in a phone")).to_be_visible()
    expect(tablet.get_by_role("button", name="Quit")).to_have_count(0)


def test_a_phones_photo_can_be_taught_from_on_the_table_screen(home):
    laptop, phone = home.laptop("setup/fairy/pieces"), home.phone()
    visit(phone, "setup/fairy/pieces", "Set up")
    send_photo(phone, SAMPLES / "fairy-lesson.jpg", TO_EVERYONE)
    press(laptop, "Use this picture")
    expect(laptop.locator(".naming")).to_contain_text("Piece 1 of")


@pytest.mark.parametrize(
    ("device", "answer"),
    [
        ({"user_agent": ANDROID}, "Say our names"),
        ({"user_agent": LINUX, "has_touch": True}, "Keep to colours and animals"),
        ({}, "Say our names"),
    ],
    ids=["Android", "an Android tablet in desktop mode", "no voices listed"],
)
def test_a_voice_that_may_leave_home_says_no_name_until_the_device_agrees(home, device, answer):
    home.start("fyra", START, players=["Al", "Al (Zoë)", "דנה"], seats=[{}, {"avatar": "fox"}, {}])
    page = home.laptop(**device)
    if not device:
        page.context.add_init_script("addEventListener('load', () => (speechSynthesis.getVoices = () => []))")
        page.reload()

    def heard(words):
        expect(page.locator(".table")).to_be_visible()
        home.table.say(Verbatim(f"Also {words}: Al's tile, Al (Zoë) and דנה."))
        home.table.changes.announce()
        spoken(page, words)
        return page.evaluate("asked.spoken.at(-1)").partition(": ")[2]

    assert heard("first") == "Red's tile, Fox and Yellow."
    assert_accessible(page)
    press(page.locator(".call", has_text=QUESTION), answer)
    page.reload()
    agreed = answer == "Say our names"
    assert heard("second") == ("Al's tile, Al (Zoë) and דנה." if agreed else "Red's tile, Fox and Yellow.")
    expect(page.get_by_text(QUESTION)).to_have_count(0)
    press(page, "Settings")
    page.get_by_role("switch", name="Say our names").click()
    assert ("Al" in heard("third")) != agreed
