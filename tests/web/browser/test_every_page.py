"""Every page passes axe-core at WCAG 2.2 AA, on a laptop in the light and on a phone in the dark."""

import re

import pytest
from playwright.sync_api import expect
from screens import PHONE, assert_accessible, press, visit

from companion.games import BOXED, NAMES, load
from tests.english import english

DEVELOPERS_WORDS = re.compile(r"\b(undefined|null|NaN|true|false|object|server|JSON|session|API|error|HTTPS?)\b")


def check(page):
    assert_accessible(page)
    assert not DEVELOPERS_WORDS.findall(page.locator("body").inner_text())


@pytest.mark.parametrize("device", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["laptop", "dark phone"])
def test_every_page(home, device):
    page = home.laptop(**device)
    assert page.evaluate("document.documentElement.dataset.theme") == device.get("color_scheme", "light")
    check(page)
    for game in NAMES:
        home.play_until(game, lambda view: view["move_count"] == 14)
        visit(page, "play", english(home.session.view())["prompt"])
        check(page)

    pages = {
        "new/matchstix": ("Matchstix", "Start"),
        "how/fairy": ("How to play", "At dawn"),
        "setup/refused/pieces": ("Set up Re-Fused", "Nothing taught yet"),
        "setup/matchstix/check": ("Set up Matchstix", "Lay five sticks"),
        "new/fairy": ("Fairy", "printed kit"),
        "puzzle/fairy": ("Puzzles", "How hard?"),
        "storage": ("Backup", "Drop them all"),
        "setup/fyra": ("Set up Fyra", "On a tall glass"),
        "phones": ("Bring in a phone", "Three steps"),
        "phone": ("You're in!", "Who are you?"),
        "lens": ("Be the camera", "Start the camera"),
        "history": ("Past games", "Not finished yet"),
        "review/1": ("Fyra, move by move", "All moves"),
    }
    for address, (heading, content) in pages.items():
        visit(page, address, heading)
        expect(page.locator("main")).to_contain_text(content)
        check(page)


def test_each_games_rules_fit_one_screen_with_a_diagram_each_and_the_colours_can_be_chosen(home):
    page = home.laptop()
    for game in BOXED:
        visit(page, f"how/{game}", "How to play")
        expect(page.locator(f".how.{game}")).to_be_visible()
        expect(page.locator(".rules li:has(svg image)")).to_have_count(len(load(game).views.HOW_TO_PLAY))
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    press(page, "Settings")
    page.get_by_role("radio", name="Dark").check()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
