"""Reads every card that lies face up."""

from dataclasses import replace

from companion.games.refused import artwork
from companion.games.refused.reader import messages
from companion.games.refused.rules.cards import name_of
from companion.memory import kept_for_a_game
from companion.vision import doubts, networks, survey, taught
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack


def prepare(pack: Pack | None = None) -> None:
    networks.prepare()
    _library(pack)


@kept_for_a_game
def _library(pack: Pack | None) -> Library:
    return Library(pack.samples if pack and pack.samples else artwork.house_pack().samples, name=name_of)


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    library = _library(pack)
    seen = survey.of(picture, "card", earlier=taught.to_build_on(earlier, library), only_changes=True)
    return doubts.surest(seen, lambda view: _reading(view, library))


def _reading(seen: survey.Survey, library: Library) -> Reading:
    found = taught.find(seen, library)
    pieces = [taught.piece(one, "card", "card", one.turn) for one in found if one.presence > 0]
    cards = [piece for piece in pieces if piece.kind == "card"]
    table = {"cards": [{"label": label} for label in sorted(card.label for card in cards) if label != UNKNOWN]}
    reading = replace(doubts.reading_of(seen, table, pieces), named=tuple(found))
    if not cards:
        return doubts.nothing(reading, messages.NoCards())
    others = doubts.out_of_sight(seen.hands, seen.pyramid, [card.outline for card in cards], 0.4, -0.1)
    others += taught.mirrored(seen, found)
    others += [doubts.overlooked("card", one.face_up) for one in found if one.face_up <= 0]
    others += doubts.unseen(
        seen, "card", [piece.outline for piece in pieces], [card.outline for card in cards], library.shape
    )
    return doubts.verdict(reading, cards, others)
