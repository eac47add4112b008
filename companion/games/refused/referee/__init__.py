"""Follows a game of Re-Fused from its face-up cards."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.games.common import messages as shared
from companion.games.engine import Json
from companion.games.refereeing.history import DOUBTED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Answer, Question, instead, marked, playing
from companion.games.refereeing.seats import Seats
from companion.games.refused.messages import notices, picture_name
from companion.games.refused.referee.observed import Account, Memory, faces
from companion.games.refused.referee.plays import Plays
from companion.games.refused.referee.zones import BESIDE_THE_PILE, groups, widths_apart
from companion.games.refused.rules import State, events
from companion.games.refused.rules.cards import Card, image_card
from companion.vision.reading import Array, Piece, Reading


def explain(histories: Sequence[Account], observation: Observation) -> Iterator[Account]:
    for history in histories:
        memory, anew = history.seen, history.seen is None or not observation.lies_over(history.seen.observation)
        if history.state.over:
            yield history
        elif observation.photo or (memory is None and not history.steps and not observation.visits):
            unsure = observation.reading.status == "unsure"
            yield (
                history.waiting()
                if unsure and observation.arm_in_view
                else _as_it_lies(history.costing(DOUBTED * unsure), observation)
            )
        elif memory is None or anew:  # a restart, another viewpoint, or the first card came before the first look
            yield Plays(
                history, replace(_remembered(history.state, observation), pictured=False), observation
            ).explained()
        else:
            yield Plays(history, memory.copy(), observation).explained()


def carry_on(history: Account, observation: Observation) -> Account:
    return _as_it_lies(history, observation, keeping=False)


def stake(state: State) -> Hashable:
    return state.turn, tuple(state.scores)


def watched(seen: Memory) -> list[Array]:
    """Nothing: players' hands rest on their own cards, and the others can be read meanwhile."""
    return []


def grids(state: State, seen: Memory) -> list[Array | None]:
    return []


def table(state: State, seen: Memory, reading: Reading) -> Json:
    return reading.table


def _remembered(state: State, observation: Observation) -> Memory:
    """The cards that the game knows of, where they lie now."""
    known = {
        card: piece
        for piece in faces(observation)
        if (card := image_card(piece.label)) and state.holder(card) is not None
    }
    memory = Memory(observation, known)
    pile, laid = memory.split(observation)
    locks = [piece for piece in laid if piece.label == "refuse"]
    return replace(memory, discards=[piece.label for piece in pile], top=pile[-1] if pile else None, refuses=locks)


def _as_it_lies(history: Account, observation: Observation, keeping: bool = True) -> Account:
    """Many turns may have passed. With `keeping`, a card that an unsure reading lacks is taken to be there still."""
    before, reading = history.state, observation.reading
    collected = {won.picture for won in before.collected}
    sure = [piece for piece in faces(observation) if not piece.doubt]
    if len(sure) * 2 < len(reading.of_kind("card")):  # in a deck that was never taught, a match is only a likeness
        sure = []
    shown = {piece: card for piece in sure if (card := image_card(piece.label)) and card.picture not in collected}
    nobodys = {event.card for event in history.taps if isinstance(event, events.FixCard) and event.player is None}
    nobodys |= set(history.seen.discards[-1:] if history.seen else ())
    owners, questions = dict[Card, int](), []
    for group in groups(list(shown)):
        cards = [shown[piece] for piece in group]
        known = [holder for card in cards if (holder := before.holder(card)) is not None]
        if not known and all(piece.label in nobodys for piece in group):
            continue
        by_pile = len(group) == 1 and any(
            widths_apart(group[0], back) < BESIDE_THE_PILE for back in reading.of_kind("back")
        )
        guess = _area(history, observation, group, known)
        owners |= {} if by_pile and not known and observation.player is None else dict.fromkeys(cards, guess)
        if not known and observation.player is None and (observation.photo or not by_pile):
            questions.append(_whose(before, group, cards))
    players = range(len(before.areas)) if observation.player is None else [observation.player]
    for player in players if reading.status == "ok" else ():
        for picture in before.complete(player):
            if owners.keys().isdisjoint(before.pictures(player)[picture]):
                history = _collected(history, player, picture)
    kept = [p for p in range(len(before.areas)) if p not in players or (keeping and reading.status != "ok")]
    lying = {card: player for player, area in enumerate(history.state.areas) for card in area}
    now = {card: player for card, player in lying.items() if player in kept} | owners
    if now != lying or not keeping:
        history = history.played(events.Table(tuple(events.ShownCard(card.label, now[card]) for card in now)))
    for question in questions:
        history = history.asking(question)
    memory = _remembered(history.state, observation)
    if observation.photo:  # the middle of a photo may be anywhere on the table
        memory.discards = [card.label for card in shown.values() if card not in now]
    return history.seeing(memory)


def _area(history: Account, observation: Observation, group: Sequence[Piece], known: Sequence[int]) -> int:
    """Cards that nothing is known of go by the side of the picture, with the first player at the bottom."""
    if observation.player is not None or known:
        return max(known, key=known.count) if observation.player is None else observation.player
    seats = (
        history.seats
        if any(history.seats.arms) and not observation.photo
        else Seats.unknown(len(history.seats.arms)).learnt(0, 180)
    )
    return seats.whose(observation.bearing(np.mean([piece.centre for piece in group], axis=0)))[0] or 0


def _whose(state: State, group: Sequence[Piece], cards: Sequence[Card]) -> Question:
    choices = [*enumerate(map(shared.Name, state.setup.players)), (None, notices.Nobodys())]
    answers = tuple(playing(name, *(events.FixCard(card.label, player) for card in cards)) for player, name in choices)
    pictures = tuple(map(picture_name, sorted({card.picture for card in cards})))
    return Question(notices.WhoseCards(pictures), answers, marked(piece.outline for piece in group), lasting=True)


def _collected(history: Account, player: int, picture: str) -> Account:
    """A whole set has gone, which is likely but not sure to mean that it was collected."""
    history = history.played(events.Collect(picture, player=player))
    history = history.reporting("collect", player=player, picture=picture, points=history.state.collected[-1].points)
    text = notices.DidCollect(history.state.setup.players[player], picture_name(picture))
    return history.asking(Question(text, (Answer(shared.Yes()), instead(shared.No())), lasting=True))
