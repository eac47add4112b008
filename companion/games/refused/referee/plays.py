"""Explains the cards that have come, moved and gone. Hands are hidden, so only visible rules can be broken."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.games.common.events import Turn, forcing
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Foul, marked
from companion.games.refused import rules
from companion.games.refused.messages import notices
from companion.games.refused.referee.observed import Memory, RefusedHypothesis
from companion.games.refused.referee.zones import SIDE_BY_SIDE, STACKED, neighbour, widths_apart
from companion.games.refused.rules import State, events, turns
from companion.games.refused.rules.cards import Card, image_card
from companion.games.refused.rules.state import Refuse
from companion.vision.reading import Piece
from companion.words.message import NOTHING, Message

VISIBLE_RULES = ("sixth", "locked", "two_areas")


class Plays:
    """Works one hypothesis through a turn. What breaks a rule stays out of the memory, and comes up again."""

    def __init__(self, hypothesis: RefusedHypothesis, memory: Memory, observation: Observation) -> None:
        self._hypothesis, self._memory, self._now = hypothesis, memory, observation
        self._changes = memory.compare(observation, {won.picture for won in hypothesis.state.collected})

    @property
    def _state(self) -> State:
        return self._hypothesis.state

    def explained(self) -> RefusedHypothesis:
        changes, memory, standing = self._changes, self._memory, self._hypothesis.foul
        if changes.waiting:
            return self._hypothesis.with_pending()
        self._hypothesis = self._hypothesis.with_foul(None).with_cost(changes.cost)
        for card in [card for card in changes.gone if self._state.holder(card) is None]:  # a tap has dealt with these
            del changes.gone[card], memory.cards[card]
        for card in [card for card in changes.come if self._state.holder(card) is not None]:
            memory.cards[card] = changes.come.pop(card)
        if changes.uncovered and not self._state.drawn and self._state.draw_pile and self._state.discards:
            self._hypothesis = self._hypothesis.played(events.Draw("discard"))
        self._follow_refuse_cards()
        self._collect()
        from_table = {card.label for card in changes.gone}
        self._clear()
        self._relocate()
        self._lay()
        for piece in changes.discarded:
            if piece.label not in from_table:
                self._discard_from_hand(piece)
            memory.discards, memory.top = [*memory.discards, piece.label], piece
        collected = {won.picture for won in self._state.collected}
        memory.stacks = [
            p for p in self._now.reading.of_kind("card") if (c := image_card(p.label)) and c.picture in collected
        ]
        if not self._hypothesis.foul and not self._now.arm_in_view:
            memory.observation, memory.pictured = self._now, True
        return self._hypothesis.with_seen(memory).with_standing_foul(standing, unsure=self._now.arm_in_view)

    def _play(self, event: events.InTurn, player: int, cards: Sequence[Piece], put_back: Message = NOTHING) -> bool:
        """False, with a foul, if it breaks a rule that the table shows."""
        hypothesis, passed = self._hypothesis, [Turn(player)] * (player != self._state.turn)
        # With a full hand, so that a count which may have drifted doesn't mask a rule that is plainly broken.
        state = replace(turns.pass_to(self._state, player), drawn=True, hands=(turns.HAND,) * len(self._state.hands))
        error = replace(hypothesis, state=state).objection(event)
        if error and error.code in VISIBLE_RULES:
            foul = Foul(
                error.message,
                put_back or notices.PutCardBack(),
                (*passed, forcing(event)),
                marked(card.outline for card in cards),
            )
            self._hypothesis = hypothesis.with_foul(hypothesis.foul or foul)
            return False
        self._hypothesis = _reporting(hypothesis.played(*passed, event), event, player)
        return True

    def _collect(self) -> None:
        changes = self._changes
        discarded = {piece.label for piece in changes.discarded}
        for player in range(len(self._state.areas)):
            for picture in self._state.complete(player):
                cards = self._state.pictures(player)[picture]
                gone = [changes.gone[card] for card in cards if card in changes.gone]
                left = [card for card in cards if card in changes.gone or card in changes.moved]
                only_last = left == [self._last_laid()] and len(cards) > 2  # it went back into the hand
                taken = gone and self._actor(gone[0], player) == player and not only_last
                if taken and discarded.isdisjoint(card.label for card in cards) and self._score(picture, player, gone):
                    for card in cards:
                        for place in (changes.gone, changes.moved, self._memory.cards):
                            place.pop(card, None)

    def _score(self, picture: str, player: int, gone: list[Piece]) -> bool:
        event, last = events.Collect(picture), self._hypothesis.last
        if (
            last
            and last.events == (events.EndTurn(),)
            and last.before.turn == player
            and rules.is_legal(last.before, event)
        ):
            self._hypothesis = _reporting(
                self._hypothesis.amended(event, *last.events), event, player
            )  # just after the discard
            return True
        return self._play(event, player, gone)

    def _clear(self) -> None:
        """Cards that left an area."""
        changes, top = self._changes, self._memory.top
        to_pile = bool(changes.discarded or (top and self._now.reached(top.outline) and not changes.uncovered))
        if not to_pile and list(changes.gone) == [self._last_laid()]:
            self._hypothesis = self._hypothesis.taken_back()
            del self._memory.cards[next(iter(changes.gone))]
        elif to_pile or changes.come:  # otherwise they may still be in a hand, on their way to another area
            for card, piece in changes.gone.items():
                actor = self._actor(piece, self._state.turn)
                own = self._state.holder(card) == actor
                if (
                    self._play(events.Discard(card.label), actor, [piece])
                    if own
                    else self._action(events.Reduce((card.label,)), actor, piece)
                ):
                    del self._memory.cards[card]

    def _relocate(self) -> None:
        staying = self._neighbours(without=[*self._changes.moved, *self._changes.gone])
        for card, piece in self._changes.moved.items():
            owner, to = self._state.holder(card), self._area(piece, staying)
            event = events.Relocate((events.Relocation(card.label, to),))
            if (
                owner in (None, to)
                or not self._now.visits
                or self._action(event, self._actor(piece, self._state.turn), piece)
            ):
                self._memory.cards[card] = piece

    def _action(self, event: events.Reduce | events.Relocate, actor: int, piece: Piece) -> bool:
        """An action card moves two cards, often one at a time: the second joins the move that took the first."""
        last = self._hypothesis.last
        match last.events[-1] if last and actor == self._state.turn else None, event:
            case events.Reduce((first,)), events.Reduce((second,)) if first != second:
                both: events.Event = events.Reduce((first, second))
            case events.Relocate((one,)), events.Relocate((other,)) if one.card != other.card:
                both = events.Relocate((one, other))
            case _:
                return self._play(event, actor, [piece])
        self._hypothesis = _reporting(
            self._hypothesis.amended(*self._hypothesis.steps[-1].events[:-1], both), event, actor
        )
        return True

    def _lay(self) -> None:
        memory, changes, state = self._memory, self._changes, self._state
        for card, piece in changes.noticed.items():
            if state.holder(card) is None:
                self._hypothesis = self._hypothesis.played(
                    events.FixCard(card.label, self._area(piece, self._neighbours()))
                )
            memory.cards[card] = piece
        owners = {
            card: self._actor(piece, self._area(piece, self._neighbours())) for card, piece in changes.come.items()
        }
        for card in sorted(owners, key=lambda card: ((owners[card] - state.turn) % len(state.areas), card)):
            piece, player = changes.come[card], owners[card]
            unseen = not any(other.picture == card.picture for other in [*memory.cards, *owners] if other != card)
            if unseen and any(widths_apart(piece, stack) < STACKED for stack in memory.stacks):
                self._play(events.Collect(card.picture, card.of, double=True), player, [])
            elif self._play(events.Lay(card.label), player, [piece], notices.TakeCardBack()):
                memory.cards[card], arms = piece, self._now.reached(piece.outline)
                self._hypothesis = self._hypothesis.with_seat(
                    player, arms[0].bearing if arms else self._now.bearing(piece.centre)
                )

    def _discard_from_hand(self, piece: Piece) -> None:
        """An action card there may as well have been played, so the next player's first card ends that turn."""
        tapped = any(
            step.tapped and isinstance(step.events[-1], events.EndTurn)
            for step in self._hypothesis.steps[-1:]
            if step.events
        )
        player = self._actor(piece, self._state.turn)
        if image_card(piece.label) and not self._state.over and not (tapped and player != self._state.turn):
            self._play(events.EndTurn(), player, [])
            if (arms := self._now.reached(piece.outline)) and not self._hypothesis.seats.arms[player]:
                self._hypothesis = self._hypothesis.with_seat(player, arms[0].bearing)

    def _follow_refuse_cards(self) -> None:
        lifted = [(piece, self._refuse_under(piece)) for piece in self._changes.refuses_gone]
        for piece in self._changes.refuses_come:
            lock, actor = self._picture_under(piece), self._actor(piece, self._state.turn)
            if lock and self._refuse_under(piece) is None:
                if lifted and self._state.refuses_that_are("forgotten"):
                    self._memory.refuses.remove(lifted.pop()[0])
                    self._hypothesis = _reporting(
                        self._hypothesis.played(event := events.Reuse(actor, *lock)), event, actor
                    )
                else:
                    self._play(events.Lock(*lock), actor, [piece])
            self._memory.refuses.append(piece)
        for piece, refuse in lifted:
            self._memory.refuses.remove(piece)
            if refuse:
                its_player = refuse.status != "forgotten" and self._actor(piece, refuse.by) == refuse.by
                self._play(events.PickUp(refuse.picture), refuse.by if its_player else self._state.turn, [piece])

    def _picture_under(self, refuse: Piece) -> tuple[int, str] | None:
        near = [(widths_apart(refuse, piece), card) for card, piece in self._memory.cards.items()]
        apart, card = min(near, default=(SIDE_BY_SIDE, None))
        owner = self._state.holder(card) if card and apart < SIDE_BY_SIDE else None
        return None if owner is None or card is None else (owner, card.picture)

    def _refuse_under(self, piece: Piece) -> Refuse | None:
        lock = self._picture_under(piece)
        return next((refuse for refuse in self._state.refuses if (refuse.owner, refuse.picture) == lock), None)

    def _neighbours(self, without: Sequence[Card] = ()) -> dict[Piece, int]:
        holders = {piece: self._state.holder(card) for card, piece in self._memory.cards.items() if card not in without}
        return {piece: owner for piece, owner in holders.items() if owner is not None}

    def _area(self, piece: Piece, neighbours: Mapping[Piece, int]) -> int:
        """By the cards around it, or else by the side of the table."""
        choices = neighbour(piece, neighbours), self._hypothesis.seats.whose(self._now.bearing(piece.centre))[0]
        return next((player for player in choices if player is not None), self._state.turn)

    def _actor(self, piece: Piece, otherwise: int) -> int:
        """Whose arm reached for this card, where that is plain."""
        arms = self._now.reached(piece.outline)
        player, sure = self._hypothesis.seats.whose(arms[0].bearing) if arms else (otherwise, False)
        if player is None or {player, self._state.turn} & set(self._hypothesis.robots):  # anyone may move for a robot
            return self._state.turn
        return player if sure else otherwise

    def _last_laid(self) -> Card | None:
        event = self._hypothesis.last and self._hypothesis.last.events[-1]
        return image_card(event.card) if isinstance(event, events.Lay) else None


def _reporting(hypothesis: RefusedHypothesis, event: events.Event, player: int) -> RefusedHypothesis:
    details = {name: value for name, value in event.to_json().items() if name not in ("event", "player", "force")}
    if isinstance(event, events.Collect):
        details["points"] = [won for won in hypothesis.state.collected if won.player == player][-1].points
    return hypothesis.with_move_line(str(event.__struct_config__.tag), player=player, **details)
