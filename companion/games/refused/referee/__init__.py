"""Follows a game of Re-Fused from its face-up cards."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.games.common import messages as shared
from companion.games.engine import Json
from companion.games.refereeing.hypotheses import DOUBTED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Answer, Question, instead, marked, playing
from companion.games.refereeing.seats import Seats
from companion.games.refused.messages import notices, picture_name
from companion.games.refused.referee.observed import Memory, RefusedHypothesis, faces
from companion.games.refused.referee.plays import Plays
from companion.games.refused.referee.zones import BESIDE_THE_PILE, groups, widths_apart
from companion.games.refused.rules import State, events
from companion.games.refused.rules.cards import Card, image_card
from companion.vision.arrays import Array
from companion.vision.reading import Piece, Reading


def explain(hypotheses: Sequence[RefusedHypothesis], observation: Observation) -> Iterator[RefusedHypothesis]:
    for hypothesis in hypotheses:
        memory, anew = (
            hypothesis.seen,
            hypothesis.seen is None or not observation.lies_over(hypothesis.seen.observation),
        )
        if hypothesis.state.over:
            yield hypothesis
        elif observation.photo or (memory is None and not hypothesis.steps and not observation.visits):
            unsure = observation.reading.status == "unsure"
            yield (
                hypothesis.with_pending()
                if unsure and observation.arm_in_view
                else _as_it_lies(hypothesis.with_cost(DOUBTED * unsure), observation)
            )
        elif memory is None or anew:  # a restart, another viewpoint, or the first card came before the first look
            yield Plays(
                hypothesis, replace(_remembered(hypothesis.state, observation), pictured=False), observation
            ).explained()
        else:
            yield Plays(hypothesis, memory.copy(), observation).explained()


def carry_on(hypothesis: RefusedHypothesis, observation: Observation) -> RefusedHypothesis:
    return _as_it_lies(hypothesis, observation, keep_unseen=False)


def worth_asking(state: State) -> Hashable:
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


def _as_it_lies(hypothesis: RefusedHypothesis, observation: Observation, keep_unseen: bool = True) -> RefusedHypothesis:
    """Many turns may have passed. With `keep_unseen`, a card that an unsure reading lacks is taken to be there."""
    before, reading = hypothesis.state, observation.reading
    collected = {won.picture for won in before.collected}
    sure = [piece for piece in faces(observation) if not piece.doubt]
    if len(sure) * 2 < len(reading.of_kind("card")):  # in a deck that was never taught, a match is only a likeness
        sure = []
    shown = {piece: card for piece in sure if (card := image_card(piece.label)) and card.picture not in collected}
    nobodys = {event.card for event in hypothesis.taps if isinstance(event, events.FixCard) and event.player is None}
    nobodys |= set(hypothesis.seen.discards[-1:] if hypothesis.seen else ())
    owners, questions = dict[Card, int](), []
    for group in groups(list(shown)):
        cards = [shown[piece] for piece in group]
        known = [holder for card in cards if (holder := before.holder(card)) is not None]
        if not known and all(piece.label in nobodys for piece in group):
            continue
        by_pile = len(group) == 1 and any(
            widths_apart(group[0], back) < BESIDE_THE_PILE for back in reading.of_kind("back")
        )
        guess = _area(hypothesis, observation, group, known)
        owners |= {} if by_pile and not known and observation.player is None else dict.fromkeys(cards, guess)
        if not known and observation.player is None and (observation.photo or not by_pile):
            questions.append(_whose(before, group, cards))
    players = range(len(before.areas)) if observation.player is None else [observation.player]
    for player in players if reading.status == "ok" else ():
        for picture in before.complete(player):
            if owners.keys().isdisjoint(before.pictures(player)[picture]):
                hypothesis = _collected(hypothesis, player, picture)
    kept = [p for p in range(len(before.areas)) if p not in players or (keep_unseen and reading.status != "ok")]
    lying = {card: player for player, area in enumerate(hypothesis.state.areas) for card in area}
    now = {card: player for card, player in lying.items() if player in kept} | owners
    if now != lying or not keep_unseen:
        hypothesis = hypothesis.played(events.Table(tuple(events.ShownCard(card.label, now[card]) for card in now)))
    for question in questions:
        hypothesis = hypothesis.with_question(question)
    memory = _remembered(hypothesis.state, observation)
    if observation.photo:  # the middle of a photo may be anywhere on the table
        memory.discards = [card.label for card in shown.values() if card not in now]
    return hypothesis.with_seen(memory)


def _area(hypothesis: RefusedHypothesis, observation: Observation, group: Sequence[Piece], known: Sequence[int]) -> int:
    """Cards that nothing is known of go by the side of the picture, with the first player at the bottom."""
    if observation.player is not None or known:
        return max(known, key=known.count) if observation.player is None else observation.player
    seats = (
        hypothesis.seats
        if any(hypothesis.seats.arms) and not observation.photo
        else Seats.unknown(len(hypothesis.seats.arms)).learnt(0, 180)
    )
    return seats.whose(observation.bearing(np.mean([piece.centre for piece in group], axis=0)))[0] or 0


def _whose(state: State, group: Sequence[Piece], cards: Sequence[Card]) -> Question:
    choices = [*enumerate(map(shared.Name, state.setup.players)), (None, notices.Nobodys())]
    answers = tuple(playing(name, *(events.FixCard(card.label, player) for card in cards)) for player, name in choices)
    pictures = tuple(map(picture_name, sorted({card.picture for card in cards})))
    return Question(notices.WhoseCards(pictures), answers, marked(piece.outline for piece in group), lasting=True)


def _collected(hypothesis: RefusedHypothesis, player: int, picture: str) -> RefusedHypothesis:
    """A whole set has gone, which is likely but not sure to mean that it was collected."""
    hypothesis = hypothesis.played(events.Collect(picture, player=player))
    hypothesis = hypothesis.with_move_line(
        "collect", player=player, picture=picture, points=hypothesis.state.collected[-1].points
    )
    text = notices.DidCollect(hypothesis.state.setup.players[player], picture_name(picture))
    return hypothesis.with_question(Question(text, (Answer(shared.Yes()), instead(shared.No())), lasting=True))
