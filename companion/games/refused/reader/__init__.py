"""Reads every card that lies face up."""

from dataclasses import replace
from functools import partial

import cv2

from companion.games.refused import artwork
from companion.games.refused.reader import messages
from companion.memory import kept_for_a_game
from companion.vision import doubts, overhead, taught
from companion.vision.arrays import Picture
from companion.vision.geometry import Pyramid
from companion.vision.networks import finder
from companion.vision.networks.hands import hands_in
from companion.vision.reading import Reading
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack, Sample
from companion.words.message import NOTHING

BACK = "back"
_FARTHER = 34  # pixels across a card
_ANY_SIZE = 0.3  # the finder's score
_MISSED = 0.35  # cards' worth of unread face that means that one was missed


def prepare(pack: Pack | None = None) -> None:
    finder.prepare()
    _library(pack)


@kept_for_a_game
def _library(pack: Pack | None) -> Library:
    samples = pack.samples if pack and pack.samples else artwork.house_pack().samples
    house_back = Sample(BACK, cv2.cvtColor(artwork.back().to_picture(112), cv2.COLOR_BGRA2BGR))
    return Library([*samples, house_back])


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    return overhead.read(partial(_read, pack), picture, earlier)


def _read(pack: Pack | None, pyramid: Pyramid, earlier: Reading | None) -> Reading:
    changed = taught.changes_since(earlier, pyramid.levels[0], _library(pack))
    if earlier and earlier.notes and changed:
        search = taught.search_again(pyramid, earlier.notes, changed)
        hands = taught.hands_since(earlier, changed, pyramid)
    else:
        views, detections = finder.first_look(pyramid, "face")
        search = taught.search(pyramid, _library(pack), "card", taught.usual_size(detections), views)
        search.add_other_sizes([detection for view in views for detection in view.detections("face", _ANY_SIZE)])
        hands = hands_in(pyramid)
    pieces = [search.piece(index) for index in range(len(search.found))]
    cards = [piece for piece in pieces if piece.label != BACK]
    backs = [replace(piece, kind="back", label="", doubt=NOTHING) for piece in pieces if piece.label == BACK]
    table = {"cards": [{"label": label} for label in sorted(card.label for card in cards) if label != UNKNOWN]}
    if not cards:
        return doubts.nothing(pyramid, table, messages.NoCards(), hands, backs)
    mirrored = not changed and search.mirrored()
    outlines, hidden, trouble = [card.outline for card in cards], doubts.MIRRORED if mirrored else NOTHING, NOTHING
    unread = (
        [(middle, area) for middle, area in search.unread(search.views) if area > _MISSED / 2] if table["cards"] else []
    )
    if unread:  # from farther off, a game's box is plainly too large for a card
        farther = finder.heatmaps_for(pyramid, search.size, _FARTHER)
        unread = [(middle, area) for middle, area in search.unread([*search.views, farther]) if area > _MISSED / 2]
    if doubts.hand_near(hands, pyramid, outlines, 0.4):
        hidden = doubts.UNDER_HAND
    elif doubts.at_edge(pyramid, outlines, -0.03) or any(pyramid.room(at) < search.size / 3 for at, _ in unread):
        hidden = doubts.CUT_OFF
    if any(area > _MISSED for _, area in unread):
        trouble = messages.UnreadCard()
    reading = doubts.verdict(pyramid, table, cards + backs, hands=hands, hidden=hidden, trouble=trouble)
    return replace(reading, notes=taught.notes_of(search) if reading.status == "ok" else None)
