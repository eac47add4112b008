"""Every catalogue says all that the code says. `python -m companion.words.update` names the same faults."""

from itertools import pairwise
from string import Formatter

import pypdfium2
import pytest
from babel.messages import Catalog
from font_lato import font_files
from reportlab.pdfbase.ttfonts import TTFont

from companion.games import BOXED, load
from companion.games.common.messages import Points
from companion.games.setup import make_setup
from companion.reports import Standing
from companion.scorekeeping.session import Session
from companion.staging.kit import PAPERS, POINTS_PER_MM, kit_pdf
from companion.words import catalogue, update
from companion.words.message import say

TRANSLATED = catalogue.languages()[1:]


@pytest.fixture(scope="module")
def texts():
    return update.template()


def test_no_translation_is_missing_or_stale_or_has_other_arguments(texts):
    assert {"de", "es", "fr", "pl"} <= set(TRANSLATED)
    faults = [f"{code}.po: {fault}" for code in TRANSLATED for fault in update.faults(catalogue.read(code), texts)]
    assert not faults, "\n".join(["Run python -m companion.words.update, and translate:", *faults])


@pytest.mark.parametrize(
    ("said", "flags", "fault"),
    [
        (("{name}: punkt", "{name}: {count} punkty", "{name:capital}: {count} punktów"), (), None),
        (("{name}: punkt", "", "{name}: {count} punktów"), (), "missing"),
        (("{name}: punkt", "{name}: {count} punkty"), (), "missing"),
        (("{name} {count}",) * 3, ("fuzzy",), "stale"),
        (("{imie} {count}",) * 3, (), "mismatched arguments"),
        (("{count}",) * 3, (), "mismatched arguments"),
        (("{name}",) * 3, (), "mismatched arguments"),
        (("{name:or} {count}",) * 3, (), "mismatched arguments"),
        (("{name {count}",) * 3, (), "mismatched braces"),
    ],
)
def test_each_fault_is_named(said, flags, fault):
    english, polish, text = Catalog(), Catalog("pl"), ("{name} has a point", "{name} has {count} points")
    english.add(text)
    polish.add(text, said, flags=flags)
    assert list(update.faults(polish, english)) == ([f"{fault}: {text[0]}"] if fault else [])


def test_updating_keeps_translations_drops_the_stale_and_names_the_new(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "LOCALES", tmp_path)
    english, italian = Catalog(), Catalog("it")
    for text in ("Yes", "No"):
        english.add(text)
    italian.add("Yes", "Sì")
    italian.add("Gone", "Via")
    assert list(update.faults(italian, english)) == ["missing: No", "stale: Gone"]
    update.write(italian, tmp_path / "it.po")
    assert update.update("it", english) == ["it.po: missing: No"]
    assert [(entry.id, entry.string) for entry in catalogue.read("it") if entry.id] == [("Yes", "Sì"), ("No", "")]
    assert update.update("nl", english) == ["nl.po: missing: Yes", "nl.po: missing: No"]


def test_polish_has_three_plurals():
    said = [say(Points(count), "pl") for count in (1, 2, 5, 12, 22)]
    assert said == ["1 punkt", "2 punkty", "5 punktów", "12 punktów", "22 punkty"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_name_needs_an_ending(language):
    for entry in catalogue.read(language):
        for form in update.forms(entry.string) if entry.id else []:
            parts = list(Formatter().parse(form))
            endings = [after[0] for (_, name, _, _), after in pairwise(parts) if name]
            assert not any(ending[:1].isalpha() or ending[:1] in ("'", "’") for ending in endings), form  # noqa: RUF001


@pytest.mark.parametrize(("game", "language"), list(zip(BOXED, ["pl", "de", "fr", "pl"], strict=True)))
def test_a_kit_has_its_letters_and_keeps_them_on_the_page(game, language):
    kit = load(game).equipment.kit()
    text = pypdfium2.PdfDocument(kit_pdf(kit, "a4", language))[0].get_textpage()
    assert say(kit.advice, language).split() == text.get_text_range().splitlines()[1].split()
    assert max(text.get_rect(index)[2] for index in range(text.count_rects())) < (PAPERS["a4"][0] - 10) * POINTS_PER_MM


def test_the_kits_font_has_every_letter():
    used = "".join(form for code in TRANSLATED for entry in catalogue.read(code) for form in update.forms(entry.string))
    for font in ("Lato", "LatoBold"):
        assert {ord(sign) for sign in used if sign.isalpha()} <= set(TTFont(font, font_files[font]).face.charToGlyph)


def test_a_report_holds_codes_and_no_sentences():
    game = load("matchstix")
    session = Session(game, make_setup("matchstix", 1))
    session.play({"event": "cards", "cards": [{"sticks": [[[0, 0], [1, 0]], [[1, 0], [1, 1]]]}]})
    cards = Standing.of(game, session.state).table["cards"]
    assert cards and all("code" in card["why"] for card in cards)
