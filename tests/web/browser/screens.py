"""A household for the tests: a real dashboard, with a laptop and phones as browser contexts."""

import json
import os
from functools import cache
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from calibration.measuring import examples
from companion.games import load
from companion.vision.pictures import encode_jpeg
from companion.web.dashboard import Dashboard
from tests.english import english

SAMPLES = Path(__file__).parents[3] / "sample_images"
TO_EVERYONE, SECRET_HAND = "Show everyone the table", "Photograph my secret hand"  # a guest's photo buttons
LAPTOP, PHONE = {"width": 1366, "height": 720}, {"width": 390, "height": 780}
TELEVISION = {"width": 1920, "height": 1080}
PATIENCE_MS = int(os.environ.get("COMPANION_PATIENCE_MS", "60000"))  # only a failing test waits this long
START = {"event": "begin", "tiles": [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# A browser with no speaker, screen or motor still shows what it was asked to do.
RECORDERS = """
window.asked = {spoken: [], wakeLocks: 0, vibrations: 0};
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{name: "Local", lang: navigator.language, localService: true}];
speechSynthesis.speak = (utterance) => { asked.spoken.push(utterance.text); utterance.onend(); };
navigator.vibrate = () => ++asked.vibrations;
if (navigator.wakeLock) navigator.wakeLock.request = async () => { asked.wakeLocks++; return {release() {}}; };
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
};
"""

expect.set_options(timeout=PATIENCE_MS)


class Home:
    def __init__(self, browser, data):
        self.browser, self.data, self.contexts, self.mishaps = browser, data, [], []
        self.dashboard = None
        self.launch()

    @property
    def table(self):
        return self.dashboard.table

    @property
    def session(self):
        return self.table.activity.session

    @property
    def source(self):
        """A new game starts a recording again, a moment after the page shows it."""
        return self.table.ask_camera(lambda: self.table.follower.source)

    def launch(self, source=lambda: None):
        """Starts the companion, or restarts it at the same address. `source` makes what it watches."""
        port = self.dashboard.port if self.dashboard else 0
        if self.dashboard:
            self.dashboard.close()
        self.dashboard = Dashboard(self.data, port, source, addresses=lambda: ["127.0.0.1"])
        self.table.open()

    def close(self):
        for context in self.contexts:
            context.close()
        self.dashboard.close()

    def laptop(self, address="", **options):
        url = f"{self.dashboard.url}#/{address}" if address else self.dashboard.url
        return self._open(url, LAPTOP, options)

    def phone(self, **options):
        """One that has just scanned the code."""
        self.dashboard.sharing.open(self.dashboard.app.wsgi_app)
        return self._open(self.dashboard.sharing.link, PHONE, {"ignore_https_errors": True, **options})

    def tablet(self, link="", **options):
        """One that has opened this link, or that of a computer with no screen."""
        return self._open(link or self.dashboard.share(), LAPTOP, {"ignore_https_errors": True, **options})

    def start(self, game, *events, players=("Ada", "Ben"), seats=(), **options):
        self.table.start(game, players, options, seats)
        for event in events:
            self.session.play(event)

    def play_until(self, game, reached, players=("Ada", "Ben", "Cleo")):
        """A random legal game, stopped at the first view for which `reached` holds."""
        self.start(game, players=players)
        for event in load(game).playout(self.session.setup, Random(1)):
            self.session.play(event)
            if reached(english(self.session.view())):
                return
        raise AssertionError("the game never got there")

    def _open(self, url, viewport, options):
        context = self.browser.new_context(**{"viewport": viewport, "reduced_motion": "reduce", **options})
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(RECORDERS)
        context.on("weberror", lambda error: self.mishaps.append(error.error.stack))
        context.on("console", self._note_blocked)
        page = context.new_page()
        page.goto(url)
        expect(page.locator("#app h1")).to_be_visible()
        return page

    def _note_blocked(self, message):
        """The content security policy blocks whatever a page would load from elsewhere, and says so here."""
        if "Content Security Policy" in message.text:
            self.mishaps.append(message.text)


def visit(page, address, heading):
    page.evaluate("(address) => (location.hash = address)", f"#/{address}")
    expect(page.locator("h1")).to_contain_text(heading)


def press(within, name):
    """Taps the button or link with this name."""
    within.get_by_role("button", name=name, exact=True).or_(within.get_by_role("link", name=name, exact=True)).click()


def dialog(page):
    return page.get_by_role("dialog")


def scores(page):
    return page.locator(".score")


def points(*numbers):
    return [str(number) for number in numbers]


def seated(home, name, **options):
    phone = home.phone(**options)
    press(phone, name)
    expect(phone.locator(".table.seated")).to_be_visible()
    return phone


def choose(page, **settings):
    """As if in Settings."""
    keep = (
        "(all) => Object.entries(all).forEach(([name, v]) => (localStorage[`companion.${name}`] = JSON.stringify(v)))"
    )
    page.evaluate(keep, settings)


def photo_of(example):
    return upload(examples.photograph(example, 1, (1280, 720), 10))


def upload(picture):
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(picture)}


def send_photo(page, file, button="Take a photo"):
    page.get_by_label(button).first.set_input_files(file)


def until(page, expression):
    """Waits for a JavaScript expression. Playwright's own way needs `eval`, which the pages forbid."""
    for _ in range(PATIENCE_MS // 50):
        if page.evaluate(expression):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"never true: {expression}")


def spoken(page, words):
    until(page, f"asked.spoken.some((text) => text.includes({json.dumps(words)}))")


@cache
def answer_for(image):
    lines = map(json.loads, (SAMPLES / "answers.jsonl").read_text(encoding="utf-8").splitlines())
    return next(line for line in lines if line["image"] == image)


def assert_accessible(page):
    """No axe-core violation, and nothing that needs scrolling sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    faults = [(fault["id"], node["html"][:150], node["failureSummary"]) for fault in found for node in fault["nodes"]]
    assert faults == [], (urlsplit(page.url).fragment, faults)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), urlsplit(page.url).fragment
