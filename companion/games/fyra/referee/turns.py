"""Whose tile it was. One missed move would spoil every later score, so each arm is checked against the turn."""

from collections.abc import Sequence
from functools import partial

from companion.games.engine import Illegal, Json
from companion.games.fyra import rules
from companion.games.fyra.referee.observed import ObservedPile
from companion.games.fyra.referee.tiles import Way, place_event
from companion.games.fyra.rules.pile import Placement, footprint
from companion.games.grid import Cell
from companion.tracking.arms import Visit
from companion.tracking.refereeing import Answer, Desk, Mark, Question
from companion.tracking.seats import SAME_SEAT, apart


class Turns:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._idle_arms: dict[float, float] = {}  # start and bearing of those over the pile since the last move
        self._maybe_straightened: int | None = None  # the number of a move that may have been no move

    def note_arms(self, observed: ObservedPile) -> None:
        for visit in observed.observation.visits:
            if any(observed.observation.passed_over(visit, observed.outline(cell)) for cell in observed.cells):
                self._idle_arms[visit.start] = visit.bearing

    def likeliest_arm(self, arms: Sequence[Visit]) -> Visit | None:
        """Others may have pointed at the same place, so that of the player on turn comes first."""
        return min(arms, key=lambda arm: self._intruder(arm) is not None, default=None)

    def others(self, arms: Sequence[Visit], used: Sequence[Visit]) -> list[Visit]:
        return [arm for arm in arms if all(apart(arm.bearing, other.bearing) > SAME_SEAT for other in used)]

    def only_others_came(self, arms: Sequence[Visit]) -> bool:
        """Arms came, but not that of the player who moved last."""
        last = self._desk.state.last
        return bool(arms and last) and all(self._desk.seats.whose(arm.bearing)[0] != last.player for arm in arms)

    def was_tapped_four(self) -> bool:
        """The family has just said so themselves, and the camera is only catching up."""
        moves = self._desk.moves
        tapped = bool(moves) and moves[-1].source == "tap" and moves[-1].json["event"] == "four"
        on_turn = (self._desk.seats.whose(b)[0] == self._desk.state.turn for b in self._idle_arms.values())
        return tapped and not any(on_turn)

    def only_straightened(self, spot: Cell, arms: Sequence[Visit]) -> bool:
        """A top tile that is nudged looks like its twin laid on it. Only the player on turn would be laying one."""
        arm = self.likeliest_arm(arms)
        return self._is_a_top_tile(spot) and (arm is None or self._intruder(arm) is not None)

    def play(self, tile: Placement, arm: Visit | None) -> None:
        desk = self._desk
        if desk.state.over:
            return
        intruder = self._intruder(arm) if arm else None
        if intruder is not None and self._maybe_straightened == len(desk.moves) and intruder == desk.state.last.player:
            desk.take_back()  # it was a nudge after all, and this is the move
            intruder = None
        elif intruder is not None and self._missed_four(intruder):
            intruder = None
        doubtful = tile.overlap == 4 and self._is_a_top_tile((tile.col, tile.row))
        on_turn = desk.state.turn
        self._play(place_event(tile), on_turn if intruder is None else intruder)
        self._maybe_straightened = len(desk.moves) if doubtful else None
        self._idle_arms.clear()
        if arm and intruder is not None:
            self._ask_who(on_turn, intruder, arm)
        elif arm:
            desk.seats.learn(on_turn, arm.bearing)

    def ask_order(self, way: Way, arms: Sequence[Visit | None], found: Sequence[Way], observed: ObservedPile) -> None:
        """With no arms to go by, the order of two tiles is a guess. It matters only if it changes who draws two."""
        draws = [rules.DRAWS_BY_OVERLAP[tile.overlap] for tile in way]
        other = next((w for w in found if [rules.DRAWS_BY_OVERLAP[t.overlap] for t in w] != draws), None)
        if other is None or all(arms) or self._desk.state.over:
            return
        first = len(self._desk.moves) - len(way) + 1

        def reorder() -> None:
            for number, tile in enumerate(other, first):
                self._desk.edit(number, place_event(tile) | {"force": True})

        mark = Mark(observed.outline((way[0].col, way[0].row), 2))
        self._desk.ask(Question("Was the marked tile laid first?", (Answer("Yes"), Answer("No", reorder)), (mark,)))

    def _play(self, event: Json, player: int) -> None:
        desk = self._desk
        if player != desk.state.turn:
            event = event | {"player": player, "force": True}
        try:
            desk.play(event)
        except Illegal as error:
            # Ways are legal but for one rule: that a tile which could match must. That is worth a word, not a halt.
            desk.play(event | {"force": True})
            desk.tell(str(error))
        last = desk.state.last
        desk.report("place", player=last.player, overlap=last.overlap, draw=last.draw)
        if not desk.state.hands[last.player]:
            desk.report("out", player=last.player)

    def _missed_four(self, intruder: int) -> bool:
        """The next player is moving, and the one on turn did reach over the pile: their match must have been missed."""
        desk, state = self._desk, self._desk.state
        reached = any(desk.seats.whose(bearing) == (state.turn, True) for bearing in self._idle_arms.values())
        after = rules.apply(state, {"event": "four"})
        if not reached or after.over or after.turn != intruder:
            return False
        self._play({"event": "four"}, state.turn)
        no = Answer("No", partial(desk.edit, len(desk.moves), {"event": "turn", "player": intruder}))
        text = f"Did {state.setup.players[state.turn]} match all four corners?"
        desk.ask(Question(text, (Answer("Yes"), no), lasting=True))
        return True

    def _ask_who(self, on_turn: int, intruder: int, arm: Visit) -> None:
        desk, names = self._desk, self._desk.state.setup.players
        move = desk.moves[-1]

        def it_was_on_turn() -> None:
            desk.edit(move.number, {**move.json, "player": on_turn})
            desk.seats.correct(on_turn, arm.bearing)

        answers = (
            Answer(names[intruder]),
            Answer(names[on_turn], it_was_on_turn),
            Answer(
                f"{names[intruder]}, after {names[on_turn]} matched four",
                partial(desk.edit, move.number, {"event": "four", "player": on_turn}, move.json),
            ),
        )
        desk.ask(Question(f"It was {names[on_turn]}'s turn. Who laid that tile?", answers))

    def _intruder(self, arm: Visit) -> int | None:
        state = self._desk.state
        player = self._desk.seats.intruder(arm.bearing, state.turn)
        return player if player in state.still_in else None

    def _is_a_top_tile(self, spot: Cell) -> bool:
        for move in reversed(self._desk.moves):
            if move.json["event"] == "place":
                laid = (move.json["col"], move.json["row"])
                if set(footprint(laid)) & set(footprint(spot)):
                    return laid == spot
        return False
