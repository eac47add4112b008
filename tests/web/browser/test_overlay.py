"""The page that a stream lays over its picture."""

from playwright.sync_api import expect
from screens import START, assert_accessible


def test_the_overlay_follows_the_game_through_a_restart_and_only_ever_reads(home):
    page, methods = home.laptop(), set()
    page.goto(f"{home.dashboard.url}overlay")
    page.on("request", lambda request: methods.add(request.method))
    expect(page.locator("main")).to_be_empty()
    home.start("fyra", START, {"event": "four"}, players=("<b>Ada</b>", "Ben"))
    expect(page.locator(".name")).to_have_text(["<b>Ada</b>", "Ben"])
    expect(page.locator("[aria-current] .name")).to_have_text("Ben")
    expect(page.locator("p")).to_have_text("<b>Ada</b> matched all four corners!")
    assert_accessible(page)
    home.launch()
    home.session.play(*[{"event": "four"}] * 4)
    expect(page.locator(".score")).to_have_text(["2", "6"])
    expect(page.locator(".won .name")).to_have_text("<b>Ada</b>")
    grounds = page.evaluate("[document.documentElement, document.body].map((e) => getComputedStyle(e).backgroundColor)")
    assert grounds == ["rgba(0, 0, 0, 0)"] * 2
    assert methods == {"GET"} and page.locator("a, button, input, form").count() == 0
