"""Whole games as pixels, through the real pipeline, to a real browser."""

import math
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from screens import (
    TELEVISION,
    TO_EVERYONE,
    assert_accessible,
    dialog,
    points,
    press,
    scores,
    send_photo,
    spoken,
    until,
    upload,
)

from companion.games import BOXED, load
from companion.staging.film.frames import LitTable
from tests.english import english
from tests.sources.playback import play_between


def photos_of(film):
    """The table as it begins, and as each move leaves it."""
    table = LitTable(film)
    times = sorted({0.0, *(event["left"] for event in film.events), film.seconds})
    for time, later in pairwise([*times, math.inf]):
        if later - time > 0.5:  # or several are still at it
            yield upload(table.at(time))


def say_that_no_last_card_is_coming(home, page):
    """The one thing in Matchstix that no photo shows."""
    expect(page.locator("h1")).to_have_text(english(home.session.view())["shown"]["prompt"])
    with page.expect_response("**/game/play"):
        page.locator(".panel .primary").click()


@pytest.mark.parametrize("game", BOXED)
def test_a_game_is_played_to_its_winner_by_a_phones_photos_and_shown_on_a_television(home, game):
    film = load(game).equipment.demo()
    home.start(game, *film.opening, players=["Ada", "Ben", "Cleo"][: film.players])
    television, phone = home.laptop(viewport=TELEVISION), home.phone()
    press(phone, "Just watch the game")
    for number, photo in enumerate(photos_of(film)):
        with phone.expect_response("**/photo?table") as answer:
            send_photo(phone, photo, TO_EVERYONE)
            if game in ("fairy", "refused"):
                press(dialog(phone), "The whole table")
        while question := answer.value.json()["state"]["camera"]["question"]:
            expect(phone.locator(".talk")).to_contain_text(question["text"])
            with phone.expect_response("**/game/answer") as answer:
                phone.locator(".call", has_text=question["text"]).get_by_role("button").first.click()
        if number == 2:
            assert television.evaluate("document.documentElement.scrollHeight <= innerHeight")
            until(television, "document.querySelector('canvas').dataset.frame && document.querySelector('.read > *')")
            assert_accessible(television)
    if game == "matchstix":
        say_that_no_last_card_is_coming(home, phone)
    for screen in (television, phone):
        expect(scores(screen)).to_have_text(points(*film.ending["scores"]))
        expect(screen.locator(".player.won")).to_have_count(1)
        expect(screen.locator(".sum tfoot td")).to_have_text(points(*film.ending["scores"]))
        expect(screen.locator(".reckoning")).not_to_contain_text("Set by hand")
    spoken(television, " wins")
    assert_accessible(phone)


def test_the_demo_plays_to_a_winner_goes_on_to_the_next_and_stores_nothing(home):
    page = home.laptop()
    press(page, "Watch the demo")
    expect(page.locator(f".table.{BOXED[0]}")).to_be_visible()
    source = home.source
    source.speed = math.inf
    play_between(source)
    expect(page.locator(".player.won")).to_have_count(1)
    press(page, "Next demo")
    expect(page.locator(f".table.{BOXED[1]}")).to_be_visible()
    press(page, "Leave the demo")
    expect(page.locator("h1")).to_have_text("What shall we play?")
    assert english(home.table.store.history()) == []
