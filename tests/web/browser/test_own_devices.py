"""What Safari and right-to-left names need, played by Chromium; and the pages that stand in for a terminal."""

from playwright.sync_api import expect
from screens import SAMPLES, START, assert_accessible, dialog, press, send_photo, until

LIKE_SAFARI = """
delete AbortSignal.timeout;
let tapped = false;
addEventListener("click", () => (tapped = true), true);
navigator.wakeLock.request = async () => {
  if (!tapped) throw new DOMException("", "NotAllowedError");
  asked.wakeLocks++;
  return {release() {}};
};
speechSynthesis.getVoices = () =>
  ["Albert", "Bad News", "Samantha"].map((name) => ({name, lang: "en-US", default: true, localService: true}));
speechSynthesis.speak = (utterance) => (asked.voice = utterance.voice.name);
navigator.audioSession = {};
AudioContext.prototype.resume = () => (asked.resumed = true);
"""


def test_safaris_wake_lock_voices_sound_and_missing_timeout(home):
    home.start("fyra", START)
    laptop, phone = home.laptop(), home.phone()
    for page in (laptop, phone):
        page.context.add_init_script(LIKE_SAFARI)
        page.reload()
    press(phone, "Ben")
    phone.get_by_role("button", name="Enter a tile").click()
    phone.keyboard.type("rbyw")
    press(phone, "Add this tile")
    press(laptop, "I matched all four corners")
    until(laptop, "asked.wakeLocks === 1 && asked.voice === 'Samantha'")
    until(phone, "asked.resumed && navigator.audioSession.type === 'playback'")
    send_photo(laptop, SAMPLES / "fyra-1.jpg")
    until(laptop, "document.querySelector('canvas')?.dataset.frame")


def test_right_to_left_names_keep_their_places_in_a_sentence(home):
    home.start("refused", {"event": "score", "player": 0, "score": 7}, players=["דנה", "יואב"])
    words = home.laptop("history").locator(".past-words p")
    lefts = words.evaluate(
        """({firstChild: text}) => ["ד", "7", "ב"].map((letter) => {
          const range = new Range(), at = text.data.indexOf(letter);
          range.setStart(text, at), range.setEnd(text, at + 1);
          return range.getBoundingClientRect().x;
        })"""
    )
    assert lefts == sorted(lefts)


def test_a_backup_is_saved_and_opened_and_the_companion_is_quit(home):
    home.start("fyra", START)
    page = home.laptop("history")
    press(page, "Backup and space")
    expect(page.locator("main")).to_contain_text(str(home.data))
    with page.expect_download() as saving:
        press(page, "Save a backup")
    home.table.delete(1)
    send_photo(page, saving.value.path(), "Open a backup")
    expect(page.get_by_role("status")).to_contain_text("Added 1 game")
    assert_accessible(page)

    page.goto(f"{home.dashboard.url}#/")
    press(page, "Quit")
    with page.expect_response("**/quit"):
        press(dialog(page), "Quit")
    assert home.table.quitting
