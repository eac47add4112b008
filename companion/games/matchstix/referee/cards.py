"""Cards laid down or held up: each is checked once, and credited to the player from whose side it came."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from companion.games.engine import Illegal, Json
from companion.games.matchstix import rules
from companion.games.matchstix.reader.cards import is_untouched
from companion.games.matchstix.referee.observed import ObservedSticks
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Layout, Pattern
from companion.games.matchstix.view.words import describe_miss
from companion.tracking.arms import Visit
from companion.tracking.refereeing import Answer, Desk, Mark, Observation, Question
from companion.vision.reading import Array, Picture, Piece

PATIENCE = 2  # further looks at a doubtful card
FEWEST_READ = 4  # strokes
LOST_SECONDS = 4.0  # for which a card that has vanished is looked for
HALF_SEEN_SECONDS = 1.0  # for which another in its place may be the same, half hidden
UNREAD = "I can't read the marked card well. Does it match?"


@dataclass(frozen=True, eq=False)
class Card:
    pattern: Pattern
    piece: Piece
    picture: Picture  # in which it lay at `piece.outline`
    arm: Visit | None = None

    def lies_at(self, outline: Array) -> bool:
        return math.dist(self.piece.centre, outline.mean(axis=0)) < math.dist(outline[0], outline[2]) / 4


class Cards:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.lying: list[Card] = []  # those that have been dealt with
        self._lost: dict[Card, float] = {}  # and when: picked up, or else behind an arm that went unnoticed
        self._glimpsed: set[Pattern] = set()  # in a hand, at the last look
        self._started = False

    def new_in(self, observation: Observation) -> list[Card]:
        """The cards that have come since the last sight, in the order in which their arms did."""
        picture = observation.reading.picture
        read = [Card(_pattern(piece), piece, picture) for piece in observation.reading.of_kind("card") if piece.pattern]
        fresh = self._not_dealt_with(read, observation)
        first, self._started = not self._started, True
        if first and not observation.photo:  # they lay there before anyone was watching
            self.lying, fresh = fresh, []
        glimpsed, self._glimpsed = self._glimpsed, {card.pattern for card in fresh}
        new = []
        for card in fresh:
            held = observation.covered(card.piece.outline)
            doubtful = bool(card.piece.doubt) and (held or observation.looks < PATIENCE)
            doubtful |= any(
                old.lies_at(card.piece.outline)
                and observation.time - time < HALF_SEEN_SECONDS
                and observation.looks <= PATIENCE
                for old, time in self._lost.items()
            )
            if not observation.photo and (doubtful or (held and card.pattern not in glimpsed)):
                self._desk.look_again(0.3)
            else:
                new.append(
                    Card(card.pattern, card.piece, picture, next(iter(observation.reached(card.piece.outline)), None))
                )
        self.lying += new
        return sorted(new, key=lambda card: card.arm.start if card.arm else math.inf)

    def claim(self, card: Card, observed: ObservedSticks | None) -> None:
        desk, state = self._desk, self._desk.state
        bearing = card.arm.bearing if card.arm else _bearing_of(card)
        player, sure = desk.seats.whose(bearing)
        player = state.turn if player is None else player
        card = _with_benefit_of_doubt(card, state.layout, state.mirror)
        if self._is_old(card, player):
            return
        if len(card.pattern) > sticks.STICKS:
            desk.report("claim", player=player, matches=False)
            vouch = Answer("It matches", partial(desk.play, {"event": "claim", "player": player}))
            desk.ask(Question(UNREAD, (Answer("No"), vouch), (Mark(card.piece.outline),)))
            return
        event: Json = {"event": "claim", "player": player, "sticks": sticks.sticks_json(card.pattern)}
        if card.piece.number is not None and card.pattern not in state.known:  # what the family has said stands
            event["points"] = card.piece.number
        matches = sticks.matches(state.layout, card.pattern, state.mirror)
        desk.report("claim", player=player, matches=matches)
        marks = (Mark(card.piece.outline),)
        try:
            desk.play(event)
        except Illegal as error:
            count = Answer("Count it", partial(desk.play, event | {"force": True}))
            desk.ask(Question(f"{error} Count this card all the same?", (Answer("Don't count it"), count), marks))
            return
        if not matches:
            self._show_miss(card, observed)
        if card.piece.doubt and not matches:
            vouch = Answer("It matches", partial(desk.edit, len(desk.moves), {"event": "claim", "player": player}))
            desk.ask(Question(UNREAD, (Answer("No"), vouch), marks))
        elif card.piece.doubt:
            desk.ask(Question(UNREAD, (Answer("It matches"), Answer("No", partial(desk.edit, len(desk.moves)))), marks))
        elif matches and not (sure and card.arm) and not state.solo:
            self._ask_whose(card, event, bearing)

    def score_open_cards(self) -> None:
        """Solo: the cards lie open all along, and one scores as soon as the sticks match it."""
        desk = self._desk
        scored = {claim.card for claim in desk.state.scored}
        lying = sorted({card.pattern for card in self.lying if len(card.pattern) <= sticks.STICKS} - scored)
        if lying and lying != sorted(desk.state.open_cards) and not desk.state.over:
            desk.play({"event": "cards", "cards": [{"sticks": sticks.sticks_json(card)} for card in lying]})
        for card in lying:
            if sticks.matches(desk.state.layout, card, desk.state.mirror) and rules.may_score(desk.state, 0):
                desk.play({"event": "claim", "sticks": sticks.sticks_json(card)})
                desk.report("claim", player=0, matches=True)

    def _not_dealt_with(self, read: Sequence[Card], observation: Observation) -> list[Card]:
        """Also forgets the cards that have been picked up."""
        fresh, lying, moved = list(read), [], []
        for card in self.lying + self._found_again(read, observation):
            if is_untouched(card.piece, card.picture, observation.reading.picture):  # however it is read now
                fresh = [other for other in fresh if not card.lies_at(other.piece.outline)]
                lying.append(card)
            else:
                moved.append(card)
        for card in sorted(moved, key=lambda card: not any(card.lies_at(other.piece.outline) for other in read)):
            twins = [other for other in fresh if other.pattern == card.pattern]
            if same := min(twins, key=lambda other: math.dist(other.piece.centre, card.piece.centre), default=None):
                fresh.remove(same)
                lying.append(same)
            elif observation.covered(card.piece.outline):
                lying.append(card)
            else:
                self._lost[card] = observation.time
        self.lying = lying
        return fresh

    def _found_again(self, read: Sequence[Card], observation: Observation) -> list[Card]:
        """Nobody lays a card down exactly as it lay."""
        patterns, picture = {card.pattern for card in read}, observation.reading.picture
        self._lost = {card: time for card, time in self._lost.items() if observation.time - time < LOST_SECONDS}
        back = [c for c in self._lost if c.pattern in patterns and is_untouched(c.piece, c.picture, picture)]
        self._lost = {card: time for card, time in self._lost.items() if card not in back}
        return back

    def _is_old(self, card: Card, player: int) -> bool:
        """Shown again on its way to the player's pile, or seen again with no hand to have brought it."""
        acted = False
        for move in reversed(self._desk.moves):
            acted = acted or move.json["event"] == "action"
            claimed = move.state.last if move.json["event"] == "claim" else None
            if claimed is None or claimed.card != card.pattern:
                continue
            if (card.arm is None and claimed.matches) or (not acted and claimed.player == player):
                return True
        return False

    def _show_miss(self, card: Card, observed: ObservedSticks | None) -> None:
        state, pattern = self._desk.state, frozenset(card.pattern)
        marks = [Mark(card.piece.outline)]
        if observed and not sticks.matches(state.layout, pattern, mirror=True):
            fit = sticks.closest_fit(state.layout, pattern, state.mirror)
            marks += [Mark(observed.outline(stick), "remove") for stick in state.layout - fit]
            marks += [Mark(observed.outline(stick), "restore") for stick in fit - state.layout]
        self._desk.tell(f"That card doesn't match. {describe_miss(state.layout, pattern, state.mirror)}", marks)

    def _ask_whose(self, card: Card, event: Json, bearing: float) -> None:
        desk, move = self._desk, self._desk.moves[-1]

        def credit(player: int) -> None:
            if player != event["player"] and any(m.version == move.version for m in desk.moves):
                desk.edit(move.number, event | {"player": player, "force": True})
            desk.seats.correct(player, bearing)

        answers = tuple(Answer(name, partial(credit, p)) for p, name in enumerate(desk.state.setup.players))
        text = f"Whose is card number {len(desk.state.scored)}, which has just matched?"
        desk.ask(Question(text, answers, (Mark(card.piece.outline),), lasting=True))


def _with_benefit_of_doubt(card: Card, layout: Layout, mirror: bool) -> Card:
    """A card is laid because it matches, so an unclear one that is two strokes short or one over most likely does.

    So does any straight line, if the layout is one: the strokes of a line are the hardest to count.
    """
    if not card.piece.doubt:
        return card
    lines = all(sticks.matches(shape, sticks.line(len(shape))) for shape in (layout, frozenset(card.pattern)))
    fit = sticks.closest_fit(layout, card.pattern, mirror)
    if lines or len(fit ^ layout) == 1 or (fit < layout and len(fit) >= max(FEWEST_READ, len(layout) - 2)):
        return replace(card, pattern=sticks.pattern(layout))
    return card


def _pattern(piece: Piece) -> Pattern:
    return sticks.pattern(sticks.between(stick[:2], stick[2:]) for stick in piece.pattern)


def _bearing_of(card: Card) -> float:
    """With no arm to go by: players lay cards on their own side."""
    east, south = card.piece.centre - np.array(card.picture.shape[1::-1]) / 2
    return math.degrees(math.atan2(east, -south)) % 360
