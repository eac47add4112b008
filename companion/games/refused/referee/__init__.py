"""Follows a game of Re-Fused from its face-up cards: laid, collected, discarded, relocated, reduced and locked."""

from collections.abc import Sequence

from companion.games.engine import Json
from companion.games.refused import rules
from companion.games.refused.referee.observed import PATIENCE, Changes, Memory
from companion.games.refused.referee.plays import Plays
from companion.games.refused.referee.zones import SIDE_BY_SIDE, STACKED, bearing, widths_apart
from companion.games.refused.rules.cards import Card, image_card
from companion.games.refused.rules.state import Refuse, State
from companion.tracking.refereeing import Desk, Observation
from companion.vision.reading import UNKNOWN, Array, Piece, Reading


class Referee:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._memory, self._plays = Memory(desk), Plays(desk)
        self._stacks: list[Piece] = []  # the tops of collected sets
        self._started = False

    @property
    def _state(self) -> State:
        state: State = self._desk.state
        return state

    def watched(self) -> Sequence[Array]:
        """Nothing: players' hands rest on their own cards, and the others can be read meanwhile."""
        return []

    def grids(self) -> Sequence[Array | None]:
        return []

    def table(self, reading: Reading) -> Json:
        return reading.table

    def see(self, observation: Observation) -> None:
        if self._state.over:
            return
        if not self._started and not observation.photo:
            self._begin(observation)
            return
        if observation.photo:
            self._see_photo(observation)
            return
        self._plays.foul = None
        changes = self._memory.compare(observation)
        if not changes.waiting:
            self._explain(changes, observation)
        if changes.waiting or (self._plays.foul and observation.looks < PATIENCE and not self._desk.foul):
            self._desk.look_again(0.4 if observation.arm_in_view else 0.2)
        elif self._plays.foul:
            self._desk.flag_foul(self._plays.foul)
        elif not observation.arm_in_view:
            self._desk.all_clear()
            self._memory.picture = observation.reading.picture

    def carry_on(self, observation: Observation) -> None:
        owners = self._take_in(observation)
        self._desk.play({"event": "table", "cards": [{"label": card.label, "player": owners[card]} for card in owners]})

    def _begin(self, observation: Observation) -> None:
        if observation.reading.status == "unsure" and (observation.looks < PATIENCE or observation.arm_in_view):
            self._desk.look_again()
        elif self._desk.moves or observation.visits:  # a restart, or the first card came before the first look
            self._take_in(observation, only_known=True)
            self._memory.picture = None
            self.see(observation)
        elif self._take_in(observation):
            self.carry_on(observation)

    def _take_in(self, observation: Observation, only_known: bool = False) -> dict[Card, int]:
        """Starts the camera's memory from this table. Returns whose area each card lies in."""
        memory = self._memory = Memory(self._desk)
        self._started, memory.picture = True, observation.reading.picture
        faces = [piece for piece in observation.reading.of_kind("card") if piece.label != UNKNOWN]
        owners: dict[Card, int] = {}
        for piece in faces:
            if (card := image_card(piece.label)) and (owner := self._state.holder(card)) is not None:
                memory.cards[card], owners[card] = piece, owner
        pile, laid = memory.split(faces, observation)
        memory.discards, memory.zones.discard_pile = [piece.label for piece in pile], pile[-1] if pile else None
        memory.refuses = [piece for piece in laid if piece.label == "refuse"]
        collected = {won.picture for won in self._state.collected}
        for piece in [] if only_known else laid:
            if (card := image_card(piece.label)) and card not in owners and card.picture not in collected:
                owners[card] = memory.zones.area(piece, observation, {memory.cards[c]: p for c, p in owners.items()})
                memory.cards[card] = piece
                if not observation.photo:
                    self._learn_seat(owners[card], bearing(piece, observation))
        return owners

    def _see_photo(self, observation: Observation) -> None:
        """Many turns may have passed. A complete set that has gone was collected; the rest is taken as it lies."""
        before, owners = self._state, self._take_in(observation)
        players = range(len(before.areas)) if observation.player is None else [observation.player]
        if observation.player is not None:
            owners = dict.fromkeys(owners, observation.player)
        for player in players:
            for picture in before.complete(player):
                if any(card not in owners for card in before.pictures(player)[picture]):
                    self._plays.play({"event": "collect", "picture": picture, "force": True}, player, [])
        collected = {won.picture for won in self._state.collected}
        kept = {card: p for p, area in enumerate(before.areas) if p not in players for card in area}
        now = {card: player for card, player in (kept | owners).items() if card.picture not in collected}
        if now != {card: player for player, area in enumerate(self._state.areas) for card in area}:
            self._desk.play({"event": "table", "cards": [{"label": card.label, "player": now[card]} for card in now]})

    def _explain(self, changes: Changes, observation: Observation) -> None:
        """In the order of a turn. Whatever breaks a rule stays out of the memory, and so comes up again."""
        self._forget_settled(changes)
        self._draw(changes)
        self._mind_refuses(changes, observation)
        self._collect(changes, observation)
        from_table = self._clear(changes, observation)
        self._relocate(changes, observation)
        self._lay(changes, observation)
        self._discard_from_hand([piece for piece in changes.discarded if piece.label not in from_table], observation)
        for piece in changes.discarded:
            self._memory.discards.append(piece.label)
            self._memory.zones.discard_pile = piece
        collected = {won.picture for won in self._state.collected}
        self._stacks = [
            p for p in observation.reading.of_kind("card") if (c := image_card(p.label)) and c.picture in collected
        ]

    def _forget_settled(self, changes: Changes) -> None:
        """What a tap has dealt with already."""
        for card in [card for card in changes.gone if self._state.holder(card) is None]:
            del changes.gone[card], self._memory.cards[card]
        for card in [card for card in changes.come if self._state.holder(card) is not None]:
            self._memory.cards[card] = changes.come.pop(card)

    def _draw(self, changes: Changes) -> None:
        state = self._state
        if changes.uncovered and not state.drawn and state.draw_pile and state.discards:
            self._desk.play({"event": "draw", "pile": "discard"})

    def _collect(self, changes: Changes, observation: Observation) -> None:
        discarded = {piece.label for piece in changes.discarded}
        for player in range(len(self._state.areas)):
            for picture in self._state.complete(player):
                cards = self._state.pictures(player)[picture]
                gone = [changes.gone[card] for card in cards if card in changes.gone]
                taken = (
                    gone
                    and self._actor(gone[0], observation, player) == player
                    and not self._was_just_laid(cards, changes)
                )
                if taken and discarded.isdisjoint(card.label for card in cards) and self._score(picture, player, gone):
                    for card in cards:
                        for place in (changes.gone, changes.moved, self._memory.cards):
                            place.pop(card, None)

    def _was_just_laid(self, cards: list[Card], changes: Changes) -> bool:
        """Only the last card went, back into the hand."""
        left = [card for card in cards if card in changes.gone or card in changes.moved]
        return len(left) == 1 and self._last_laid() == left[0] and len(cards) > 2

    def _score(self, picture: str, player: int, gone: list[Piece]) -> bool:
        event, last = {"event": "collect", "picture": picture}, self._desk.moves[-1]
        before = self._desk.before
        if before and last.json["event"] == "end_turn" and before.turn == player and rules.is_legal(before, event):
            self._desk.edit(last.number, event, last.json)  # gathered up just after the discard
            self._plays.report(event, player)
            return True
        return self._plays.play(event, player, gone)

    def _clear(self, changes: Changes, observation: Observation) -> set[str]:
        """Cards that left an area. Returns the labels that this explains on the discard pile."""
        explained = {card.label for card in changes.gone}
        pile = self._memory.zones.discard_pile
        to_pile = bool(changes.discarded or (pile and observation.reached(pile.outline) and not changes.uncovered))
        if not to_pile and len(changes.gone) == 1 and (card := self._last_laid()) in changes.gone:
            self._desk.take_back()
            del self._memory.cards[card]
        elif to_pile or changes.come:  # otherwise they may still be in a hand, on their way to another area
            for card, piece in changes.gone.items():
                owner, actor = self._state.holder(card), self._actor(piece, observation, self._state.turn)
                if owner == actor:
                    done = self._plays.play({"event": "discard", "card": card.label}, actor, [piece])
                else:
                    done = self._action("reduce", "cards", card.label, actor, piece)
                if done:
                    del self._memory.cards[card]
        return explained

    def _relocate(self, changes: Changes, observation: Observation) -> None:
        staying = self._neighbours(without=[*changes.moved, *changes.gone])
        for card, piece in changes.moved.items():
            owner, to = self._state.holder(card), self._memory.zones.area(piece, observation, staying)
            actor = self._actor(piece, observation, self._state.turn)
            tidied = owner is None or owner == to or not observation.visits
            if tidied or self._action("relocate", "moves", {"card": card.label, "to": to}, actor, piece):
                self._memory.cards[card] = piece

    def _action(self, name: str, field: str, item: object, actor: int, piece: Piece) -> bool:
        if actor == self._state.turn and self._plays.second_card(name, field, item):
            return True
        return self._plays.play({"event": name, field: [item]}, actor, [piece])

    def _lay(self, changes: Changes, observation: Observation) -> None:
        zones, state = self._memory.zones, self._state
        for card, piece in changes.noticed.items():
            if state.holder(card) is None:
                self._desk.play(
                    {"event": "card", "card": card.label, "player": zones.area(piece, observation, self._neighbours())}
                )
            self._memory.cards[card] = piece
        owners = {
            card: self._actor(piece, observation, zones.area(piece, observation, self._neighbours()))
            for card, piece in changes.come.items()
        }
        for card in sorted(owners, key=lambda card: ((owners[card] - state.turn) % len(state.areas), card)):
            piece, player = changes.come[card], owners[card]
            unseen = not any(other.picture == card.picture for other in [*self._memory.cards, *owners] if other != card)
            if unseen and any(widths_apart(piece, stack) < STACKED for stack in self._stacks):
                self._plays.play(
                    {"event": "collect", "picture": card.picture, "size": card.of, "double": True}, player, []
                )
            elif self._plays.play(
                {"event": "lay", "card": card.label}, player, [piece], "Take it back into your hand."
            ):
                self._memory.cards[card] = piece
                arms = observation.reached(piece.outline)
                self._desk.seats.learn(player, arms[0].bearing if arms else bearing(piece, observation))

    def _discard_from_hand(self, pieces: list[Piece], observation: Observation) -> None:
        """An action card there may as well have been played, so the next player's first card ends that turn."""
        for piece in pieces:
            tapped = any(move.source == "tap" and move.json["event"] == "end_turn" for move in self._desk.moves[-1:])
            player = self._actor(piece, observation, self._state.turn)
            if image_card(piece.label) and not self._state.over and not (tapped and player != self._state.turn):
                self._plays.play({"event": "end_turn"}, player, [])
                if arms := observation.reached(piece.outline):
                    self._learn_seat(player, arms[0].bearing)

    def _mind_refuses(self, changes: Changes, observation: Observation) -> None:
        lifted = [(piece, self._refuse_under(piece)) for piece in changes.refuses_gone]
        for piece in changes.refuses_come:
            lock, actor = self._picture_under(piece), self._actor(piece, observation, self._state.turn)
            if lock and self._refuse_under(piece) is None:
                event = {"event": "refuse", "owner": lock[0], "picture": lock[1]}
                if lifted and self._state.refuses_that_are("forgotten"):
                    self._memory.refuses.remove(lifted.pop()[0])
                    self._desk.play(event | {"event": "reuse", "player": actor, "force": True})
                    self._plays.report(event | {"event": "reuse"}, actor)
                else:
                    self._plays.play(event, actor, [piece])
            self._memory.refuses.append(piece)
        for piece, refuse in lifted:
            self._memory.refuses.remove(piece)
            if refuse:
                its_player = refuse.status != "forgotten" and self._actor(piece, observation, refuse.by) == refuse.by
                event = {"event": "pick_up", "picture": refuse.picture}
                self._plays.play(event, refuse.by if its_player else self._state.turn, [piece])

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

    def _actor(self, piece: Piece, observation: Observation, otherwise: int) -> int:
        player = self._memory.zones.actor(piece, observation)
        return otherwise if player is None else player

    def _last_laid(self) -> Card | None:
        event = self._desk.moves[-1].json if self._desk.before is not None else {}
        return image_card(event["card"]) if event.get("event") == "lay" else None

    def _learn_seat(self, player: int, direction: float) -> None:
        if self._desk.seats.seat(player) is None:
            self._desk.seats.learn(player, direction)
