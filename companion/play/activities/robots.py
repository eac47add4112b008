"""The robots of one game: what each holds, what it asks for, and whether that was done."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from companion.errors import CompanionError
from companion.games.common.events import parse
from companion.games.engine import Illegal, Malformed
from companion.games.interface.robots import ENOUGH, Mind, Request
from companion.play import messages
from companion.play.activities.shown import RobotRequest, RobotView, Spot
from companion.scorekeeping.log import Move
from companion.scorekeeping.session import Change, Session, Stale
from companion.words.message import Message

KEPT = 40  # of a robot's hands and chores, which is as far as an undo brings them back


class _Hand(msgspec.Struct, array_like=True):
    anchor: int
    pieces: list[Any]
    since: int | None = None  # the last move before it was shown; in earlier releases that was the `anchor`


class _Notes(msgspec.Struct):
    """Each hand and chore is anchored to the version of a move, and holds while that move stands."""

    hands: list[_Hand] = []
    chores: list[tuple[int, str]] = []
    spot: Spot | None = None


class _Situation(NamedTuple):
    """All that a decision depends on."""

    version: int
    moves: int
    turned: int
    hand: tuple[Any, ...]
    done: set[str]


def _is_task(request: Request) -> bool:
    return bool(request.events) or request.parts_with is not None


class Robots:
    """Safe to call from any thread. `think` is slow, and `shown` and `act` go by what it has decided."""

    def __init__(self, session: Session[Any, Any], say: Callable[[Message], None] = lambda words: None) -> None:
        self._session, self._say = session, say
        self._notes = {seat: _Notes() for seat in session.setup.robots}
        with suppress(msgspec.ValidationError):  # the game is whole without them
            kept = msgspec.convert(session.aids.get("robots", {}), dict[int, _Notes], str_keys=True)
            self._notes |= {seat: notes for seat, notes in kept.items() if seat in self._notes}
        self._asked: dict[int, tuple[_Situation, Request | None]] = {}
        self._numbers: dict[int, int] = {}  # of those requests
        self._from_sides: dict[tuple[int, int], tuple[Request, Request]] = {}  # each, and the same from another side
        self._may_act = True  # not just after an undo, which it would only do again

    @property
    def spots(self) -> dict[int, Spot]:
        return {seat: notes.spot for seat, notes in self._notes.items() if notes.spot}

    def hand(self, seat: int) -> tuple[Any, ...]:
        with self._session.lock:
            _, pieces, since = self._last_shown(seat)
            return self._session.hand_since(seat, pieces, since)

    @property
    def decided(self) -> bool:
        with self._session.lock:
            return all(self._is_decided(seat) for seat in self._notes)

    def think(self) -> None:
        """It holds no lock meanwhile, so the game may move on, and the decision come too late to count."""
        for seat in self._notes:
            self._request(seat)

    def shown(self, side: int = 0) -> list[RobotView]:
        """A robot's hand is open to all."""
        with self._session.lock:
            return [self._shown(seat, self._decision(seat), side) for seat in self._notes]

    def mark_spot(self, seat: int, spot: object) -> None:
        box = None if spot is None else parse(spot, tuple[float, float, float, float])
        if box and not (0 <= box[0] < box[2] - 0.04 < 0.97 and 0 <= box[1] < box[3] - 0.04 < 0.97):
            raise CompanionError(messages.SpotTooSmall())
        with self._session.lock:
            self._of(seat).spot = box
            self._keep()

    def carry_spots(self, moved: Callable[[Spot], Spot | None]) -> None:
        """The camera has moved. A spot that can't be found again has to be marked anew."""
        with self._session.lock:
            for seat, spot in self.spots.items():
                self._of(seat).spot = found = moved(spot)
                if found is None:
                    self._say(messages.SpotLost(self._session.setup.players[seat]))
            self._keep()

    def show(self, seat: int, hand: object) -> None:
        """All that it holds. What it held already stays first, since a card that was just drawn may not count yet."""
        with self._session.lock:
            old, new, request = self.hand(seat), self._session.game.views.read_hand(hand), self._request(seat)
            added = self._without(new, old)
            if request and request.wants and request.chore != ENOUGH and len(added) >= request.wants:
                self._note_chore(seat, request.chore)
            self._hold(seat, [*self._without(old, self._without(old, new)), *added])

    def sees(self, seat: int, hand: Sequence[object]) -> None:
        """What the camera reads in its spot. A piece that is missing may be on its way to the table."""
        self.think()
        with self._session.lock:
            old, new, request = self.hand(seat), self._session.game.views.read_hand(hand), self._request(seat)
            if self._without(new, old):
                self.show(seat, hand)
            elif (
                request
                and request.parts_with
                and self._without(old, [*new, request.parts_with]) == []
                and len(new) < len(old)
            ):
                self._carry_out(seat, request)

    def done(self, seat: int, number: int) -> None:
        """The family's word that the request with this number has been carried out."""
        with self._session.lock:
            request = self._request(seat)
            if request is None or number != self._numbers.get(seat):
                raise Stale(messages.RobotMovedOn())
            self._carry_out(seat, request)

    def act(self) -> None:
        """Makes the moves that need no hands. Not from within a change to the game."""
        with self._session.lock:
            for seat in self._notes:
                if (request := self._decision(seat)) and request.by_itself and self._may_act:
                    self._carry_out(seat, request)
                    self._say(request.words)

    def changed(self, change: Change) -> None:
        self._may_act = change.kind == "play"
        for seat, (asked, request) in self._asked.items() if change.source == "camera" else ():
            if request is None or not request.events:
                continue
            meant = request.events[-1]
            if any(self._strays(move, seat, request) for move in change.moves):
                self._say(messages.NotQuite(self._session.setup.players[seat]))
            elif asked.hand and not self.hand(seat):  # the camera may not have made out which piece was played
                for move in change.moves:
                    if move.before.turn == seat and self._ends_turn(move, meant):
                        self._hold(seat, self._hand_after(asked.hand, seat, move, meant))

    def _ends_turn(self, move: Move[Any, Any], meant: Any) -> bool:
        """Both the move that was seen and the one that was meant."""
        with suppress(Illegal):
            return move.before.turn not in (move.state.turn, self._session.rules.apply(move.before, meant).turn)
        return False

    def _strays(self, move: Move[Any, Any], seat: int, request: Request) -> bool:
        session, meant, before = self._session, request.events[-1], move.before
        places = [(getattr(event, "plant", None), getattr(event, "cell", None)) for event in (meant, move.event)]
        its_own = before.turn == seat or (before.turn is None and places[0][0] == places[1][0])
        if not its_own or type(move.event) is not type(meant):
            return False
        try:
            tables = [
                session.game.views.view(state).table for state in (session.rules.apply(before, meant), move.state)
            ]
        except Illegal:  # the camera saw it in two steps
            return False
        return tables[0] != tables[1] or places[0] != places[1]

    def _carry_out(self, seat: int, request: Request) -> None:
        if request.events:
            self._session.play(*request.events)
        if request.chore:
            self._note_chore(seat, request.chore)
        if request.parts_with is not None:
            self._hold(seat, self._without(self.hand(seat), [request.parts_with]))

    def _situation(self, seat: int) -> _Situation:
        last, standing = self._last_move(), self._standing()
        done = {chore for at, chore in self._of(seat).chores if (at == last if chore == ENOUGH else at in standing)}
        return _Situation(self._session.version, len(self._session.moves), self._session.turned, self.hand(seat), done)

    def _is_decided(self, seat: int) -> bool:
        return seat in self._asked and self._asked[seat][0] == self._situation(seat)

    def _decision(self, seat: int) -> Request | None:
        return self._asked[seat][1] if self._is_decided(seat) else None

    def _request(self, seat: int) -> Request | None:
        session = self._session
        with session.lock:
            if self._is_decided(seat):
                return self._asked[seat][1]
            now = self._situation(seat)
            if standing := self._still_standing(seat, now):
                self._asked[seat] = now, standing
                return standing
            state, mind = session.game.pictured(session.state, session.turned), self._mind(seat, now)
        assert session.game.robot
        request = session.game.robot(state, mind)
        with session.lock:
            if now == self._situation(seat):
                self._asked[seat] = now, request
                self._numbers[seat] = self._number(seat, request) if request else -1
        return request

    def _mind(self, seat: int, now: _Situation) -> Mind[Any]:
        session = self._session
        rng = Random(f"{session.id} {seat} {len(session.moves)}")  # so that a reload doesn't change its mind
        return Mind(seat, session.setup.seat(seat).robot, now.hand, now.done, rng)

    def _still_standing(self, seat: int, now: _Situation) -> Request | None:
        """Where all play at once, the others' moves don't change a request that somebody may be carrying out."""
        session, (then, request) = self._session, self._asked.get(seat, (now, None))
        if request is None or not _is_task(request) or session.state.turn is not None or session.outcome:
            return None
        earlier = [move for move in session.moves if move.version <= then.version]
        if len(earlier) != then.moves or session.state_at(then.moves).turn is not None:
            return None
        if then.done != now.done or self._without(then.hand, now.hand):
            return None
        try:
            reduce(session.rules.apply, request.events, session.state)
        except (Illegal, Malformed):
            return None
        return request

    def _from_side(self, seat: int, request: Request, side: int) -> Request:
        """The same decision, in the words for a listener at another side of the table."""
        session = self._session
        state = session.game.pictured(session.state, (session.turned + side) % 4)
        if session.game.robot is None or state == session.game.pictured(session.state, session.turned):
            return request
        if self._from_sides.get((seat, side), (None,))[0] is not request:
            turned = session.game.robot(state, self._mind(seat, self._situation(seat)))
            self._from_sides[seat, side] = request, turned if turned and turned.events == request.events else request
        return self._from_sides[seat, side][1]

    def _shown(self, seat: int, request: Request | None, side: int) -> RobotView:
        asked = None
        if request:
            told = self._from_side(seat, request, side) if side else request
            asked = RobotRequest(
                self._numbers[seat], told.words, list(told.marks), told.piece, told.wants, _is_task(told)
            )
        return RobotView(seat, self._as_json(self.hand(seat)), self._of(seat).spot, asked)

    def _number(self, seat: int, request: Request) -> int:
        return crc32(f"{seat} {self._session.version} {request.words!r} {self.hand(seat)}".encode()) % 10**9

    def _of(self, seat: int) -> _Notes:
        if seat not in self._notes:
            raise CompanionError(messages.NotARobot())
        return self._notes[seat]

    def _last_move(self) -> int:
        return self._session.moves[-1].version if self._session.moves else 0

    def _standing(self) -> set[int]:
        return {0, *(move.version for move in self._session.moves)}

    def _last_shown(self, seat: int) -> tuple[int, tuple[Any, ...], int]:
        """The anchor, the pieces and the `since` of the newest hand that holds."""
        standing = self._standing()
        hand = next((hand for hand in reversed(self._of(seat).hands) if hand.anchor in standing), _Hand(0, []))
        since = hand.anchor if hand.since is None else hand.since
        return hand.anchor, self._session.game.views.read_hand(hand.pieces), since

    def _anchor(self, seat: int, new: Sequence[Any]) -> int:
        """The last move that bears on its hand. Undoing anyone else's takes no piece from it."""
        anchor, held, since = self._last_shown(seat)
        for move in self._session.moves:
            if move.version > since and move.event:
                before, held = held, self._hand_after(held, seat, move, move.event)
                if held != before or (new and not self._hand_after(new, seat, move, move.event)):
                    anchor = move.version
        return anchor

    def _hand_after(self, hand: Sequence[Any], seat: int, move: Move[Any, Any], event: Any) -> tuple[Any, ...]:
        return self._session.game.views.hand_after(tuple(hand), seat, move.before, event, move.state)

    def _note_chore(self, seat: int, chore: str) -> None:
        anchor = self._last_move() if chore == ENOUGH else self._anchor(seat, self.hand(seat))
        self._of(seat).chores = [*self._of(seat).chores[-KEPT:], (anchor, chore)]
        self._keep()

    def _hold(self, seat: int, hand: Sequence[Any]) -> None:
        shown = _Hand(self._anchor(seat, hand), self._as_json(hand), self._last_move())
        self._of(seat).hands = [*self._of(seat).hands[-KEPT:], shown]
        self._may_act = True
        self._keep()

    def _as_json(self, hand: Sequence[Any]) -> list[Any]:
        return [self._session.game.held(piece) for piece in hand]

    def _without(self, pieces: Sequence[Any], others: Sequence[Any]) -> list[Any]:
        """Whichever way each was turned when it was shown."""
        left, unturned = [], self._session.game.unturned
        taken = list(map(unturned, others))
        for piece in pieces:
            if unturned(piece) in taken:
                taken.remove(unturned(piece))
            else:
                left.append(piece)
        return left

    def _keep(self) -> None:
        self._session.keep_aid("robots", msgspec.to_builtins(self._notes, str_keys=True))
