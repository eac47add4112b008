"""The pages in other languages: a made-up one with long words, and Polish."""

import math
import re
from functools import cache
from string import ascii_letters

import pytest
from babel.messages import Catalog
from playwright.sync_api import expect
from screens import PHONE, SAMPLES, dialog, press, scores, spoken, visit

from companion.games import BOXED, NAMES, load
from companion.web import encoding, shell
from companion.words import catalogue, update
from companion.words.message import say
from tests.sources.playback import play_between

MADE_UP = "eo"  # any code that Babel and the browser know
LETTERS = str.maketrans(ascii_letters, "àƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")
NEVER_TRANSLATED = re.compile(
    r"Table Companion|Fyra|Matchstix|Grow Fairy Kingdoms|Re-Fused|Ada|Ben|Cleo|\w+://\S+|iPhone|iPad|Android|Safari"
    r"|Chrome|English|Esperanto|\bkaj\b|MB"  # "kaj" is the "and" of Esperanto's lists
)
WORDS_ON_THE_PAGE = """() => [document.title, document.body.innerText, ...["aria-label", "alt", "title", "placeholder"]
  .flatMap((name) => [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)))]
  .join("\\n")"""
# Words that leave the screen, or the control that they label. What scrolls, or ends in an ellipsis, is meant to.
OVERFLOWING = """() => {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement, style = getComputedStyle(parent);
    if (!parent.checkVisibility() || parent.closest(".unseen, .keys, svg") || style.textOverflow === "ellipsis")
      continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    const box = parent.closest("button, a.button, label, dialog, body").getBoundingClientRect();
    if (words.width && (words.left < Math.max(box.left, 0) - 1 || words.right > Math.min(box.right, innerWidth) + 1))
      found.push(`${parent.parentElement.className} > ${parent.className}: ${text.data}`);
  }
  return found;
}"""
LEAVING = ("All games", "Watch the demo", "Start", "Start with a guide to the rules", "Keep score from here")
# A tap's answer may open a dialog, and must not come after the next tap. The wait for the next state never ends.
NOTE_REQUESTS = """{
  const send = fetch;
  window.answers = [];
  window.fetch = (address, options) => {
    const answer = send(address, options);
    if (!String(address).includes("/state?")) answers.push(answer.then((got) => got.clone().blob()));
    return answer;
  };
}"""
SETTLED = """async () => {
  await fetch("/api/games");
  while (answers.length) {
    await Promise.allSettled(answers.splice(0));
    await new Promise(requestAnimationFrame);
  }
}"""
# A button's sort is its words, or in a drawing or a list its class.
TAP_ANOTHER = """(tried) => {
  for (const control of document.querySelectorAll("#app :is(button, [role=button])")) {
    const many = control.closest("svg, li") || control.querySelector("img");
    const sort = many ? `${control.tagName}.${control.getAttribute("class")}` : control.textContent.trim();
    if (sort && !tried.includes(sort) && control.checkVisibility() && !control.disabled) {
      control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      return sort;
    }
  }
}"""


def made_up(text):
    """Each word is 40% longer, and has no English letter."""

    def longer(match):
        word = match[0]
        return word if word.startswith("{") else (word + word.lower())[: math.ceil(1.4 * len(word))].translate(LETTERS)

    return re.sub(r"\{\w+(:[^}]*)?\}|[A-Za-z]+", longer, text)


@pytest.fixture
def made_up_language(tmp_path, monkeypatch):
    """Added as any language is: by one file."""
    words = Catalog(MADE_UP)
    for text in filter(lambda text: text.id, catalogue.read("pl")):
        said = tuple(map(made_up, text.id)) if text.pluralizable else made_up(text.id)
        words.add(text.id, said, text.locations, context=text.context)
    update.write(words, tmp_path / f"{MADE_UP}.po")
    monkeypatch.setattr(catalogue, "LOCALES", tmp_path)
    for module in (encoding, shell):
        monkeypatch.setattr(module, "languages", cache(catalogue.languages.__wrapped__))


class Proofreader:
    """With a phone-sized screen in the made-up language."""

    def __init__(self, home):
        self.home, self.page = home, home.laptop(viewport=PHONE, locale=MADE_UP)
        self.page.evaluate(f"() => {NOTE_REQUESTS}")
        self.page.add_init_script(NOTE_REQUESTS)
        self.faults, self.dialogs = set(), set()

    def check(self, place):
        self.page.evaluate(SETTLED)
        words = self.page.evaluate(WORDS_ON_THE_PAGE).replace(str(self.home.data), "")
        left = re.findall(r"\w*[A-Za-z]{2}\w*", NEVER_TRANSLATED.sub("", words))
        self.faults.update((place, fault) for fault in (*left, *self.page.evaluate(OVERFLOWING)))

    def look_at(self, address):
        before = self.page.locator("main").element_handle()
        self.page.evaluate("(address) => (location.hash = address)", f"#/{address}")
        before.wait_for_element_state("hidden")
        self.check(address)

    def tap_everything(self, sparing=()):
        """One control of each sort, but for those with these names."""
        tried, address = [made_up(name) for name in (*sparing, *LEAVING)], self.page.url
        while sort := self.page.evaluate(TAP_ANOTHER, tried):
            tried.append(sort)
            self.check(sort)
            if dialog(self.page).count():
                self.dialogs.add(self.page.locator("#dialog-title").inner_text())
                self.page.keyboard.press("Escape")
            self.page.evaluate("(address) => (location.href = address)", address)
            self.page.evaluate(SETTLED)


@pytest.mark.parametrize(
    ("game", "title"),
    [
        ("fyra", "What is really here?"),
        ("matchstix", "Draw the card's shape"),
        ("fairy", "Which tile lies here?"),
        ("refused", "Which card?"),
    ],
)
def test_a_games_dialogs_in_long_words_show_no_english_and_fit_a_phone(made_up_language, home, game, title):
    home.play_until(game, lambda view: view["move_count"] == 14)
    reader = Proofreader(home)
    press(reader.page, made_up("Fix"))
    reader.tap_everything(sparing=["Finish fixing", "Finish the game now"])
    press(reader.page, made_up("Finish fixing"))
    reader.page.keyboard.press("Escape")
    reader.tap_everything(sparing=["Fix"])
    assert not reader.faults, "\n".join(map(str, sorted(reader.faults)))
    assert {made_up(title), made_up("The keys")} <= reader.dialogs


def test_the_other_dialogs_in_long_words_show_no_english_and_fit_a_phone(made_up_language, home):
    home.play_until("matchstix", lambda view: view["move_count"] == 14)
    home.session.play({"event": "finish"})
    reader = Proofreader(home)
    for address in ("history", "storage", "setup/fyra", "new/fairy", "quick/refused"):
        reader.look_at(address)
        if address.startswith("quick"):
            reader.page.locator("input[type=file]").first.set_input_files(SAMPLES / "refused-1.jpg")
            expect(reader.page.get_by_role("button", name=made_up("Fix"))).to_be_visible()
        reader.tap_everything()
    assert not reader.faults, "\n".join(map(str, sorted(reader.faults)))
    assert set(map(made_up, ["A camera on your Wi-Fi", "One tablet at the table", "What is true?"])) <= reader.dialogs


def test_a_language_with_long_words_shows_no_english_and_fits_a_phone(made_up_language, home):
    reader = Proofreader(home)
    page, faults, check, look_at = reader.page, reader.faults, reader.check, reader.look_at
    check("home")
    for game in NAMES:
        look_at(f"new/{game}")
        home.play_until(game, lambda view: view["move_count"] == 14)
        look_at("play")
        expect(page.locator("h1")).to_contain_text(say(home.session.view().prompt, MADE_UP))
        check(f"play {game}")
        look_at(f"how/{game}")
    for game in BOXED:
        for address in (f"setup/{game}/pieces", f"setup/{game}/check", f"quick/{game}", f"puzzle/{game}"):
            look_at(address)
    home.play_until("matchstix", lambda view: view["move_count"] == 14)
    home.session.play({"event": "finish"})
    ended = home.session.id
    for address in ("play", f"keep/{ended}", "setup/fyra", "phones", "phone", "lens", "history", "review/1", "storage"):
        look_at(address)
    press(page, made_up("Settings"))
    check("settings")
    assert not faults, "\n".join(map(str, sorted(faults)))
    page.locator("#dialog-title").evaluate("(title) => title.append(' English words', '!'.repeat(99))")
    page.locator("#dialog-title").evaluate("(title) => (title.style.whiteSpace = 'nowrap')")
    check("spoilt")
    assert ("spoilt", "words") in faults and any("!!!" in fault for _, fault in faults)


@pytest.mark.parametrize("game", BOXED)
def test_each_demo_runs_to_its_end_in_polish(home, game):
    page = home.laptop("play", locale="pl-PL")
    page.mouse.click(1, 1)
    home.table.demonstrate([game], speed=math.inf)
    expect(page.locator(f".table.{game}")).to_be_visible()
    play_between(home.source)
    expect(page.locator(".player.won")).to_contain_text("Wygrywa")
    expect(scores(page)).to_have_text(list(map(str, load(game).equipment.demo().ending["scores"])))
    expect(page.locator("h1")).to_contain_text("wygrywa")
    spoken(page, "wygrywa")


def test_each_device_has_its_own_language_and_says_when_it_has_no_voice_for_it(home):
    home.play_until("refused", lambda view: view["move_count"] == 14)
    table, phone = home.laptop(), home.phone(locale="es-MX")
    press(phone, "Solo mirar la partida")
    expect(phone.locator("h1")).to_contain_text(say(home.session.view().prompt, "es"))
    press(table, "Settings")
    table.get_by_role("radio", name="Polski").click()
    expect(table.locator("h1")).to_contain_text(say(home.session.view().prompt, "pl"))
    expect(table.locator("[aria-label*=', część ']").first).to_be_visible()
    expect(phone.locator("html")).to_have_attribute("lang", "es")
    expect(table.locator(".talk")).to_contain_text("nie ma własnego głosu")
    press(table, "Rozumiem")
    expect(table.locator(".talk")).not_to_contain_text("nie ma własnego głosu")
    visit(table, "review/1", "ruch po ruchu")
    expect(table.locator(".move-list")).to_contain_text(re.compile("kładzie część"))
    press(table, "Ustawienia")
    expect(dialog(table)).to_contain_text("nie ma własnego głosu")
    table.get_by_role("group", name="Język").get_by_role("radio", name="Jak w urządzeniu").click()
    expect(table.locator("h1")).to_contain_text("move by move")
