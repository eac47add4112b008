"""Plays what the camera saw of a Re-Fused turn. Hands and turn ends are hidden, so only visible rules can be broken."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.engine import Illegal, Json
from companion.games.refused import rules
from companion.games.refused.rules import turns
from companion.games.refused.rules.state import State
from companion.tracking.refereeing import Desk, Foul, Mark
from companion.vision.reading import Piece

VISIBLE_RULES = ("sixth", "locked", "two_areas")


class Plays:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.foul: Foul | None = None

    def play(self, event: Json, player: int, cards: Sequence[Piece], put_back: str = "Put it back.") -> bool:
        """False, with a `foul`, if it breaks a rule that the table shows."""
        desk = self._desk
        events: list[Json] = [{"event": "turn", "player": player}] * (player != desk.state.turn)
        events.append(event)
        try:
            rules.apply(_with_a_full_hand(turns.pass_to(desk.state, player)), event)
        except Illegal as error:
            if error.code in VISIBLE_RULES:
                marks = tuple(Mark(card.outline, "look") for card in cards)
                self.foul = self.foul or Foul(str(error), put_back, (*events[:-1], event | {"force": True}), marks)
                return False
        if not rules.is_legal(turns.pass_to(desk.state, player), event):
            events[-1] = event | {"force": True}
        desk.play(*events)
        self.report(event, player)
        return True

    def report(self, event: Json, player: int) -> None:
        details = {name: value for name, value in event.items() if name not in ("event", "player", "force")}
        if event["event"] == "collect":
            details["points"] = [won for won in self._desk.state.collected if won.player == player][-1].points
        self._desk.report(event["event"], player=player, **details)

    def second_card(self, name: str, field: str, item: object) -> bool:
        """An action card moves two cards, often one at a time: adds the second to the move that took the first."""
        last = self._desk.moves[-1] if self._desk.moves else None
        if last is None or last.source != "camera" or last.json["event"] != name or len(last.json[field]) != 1:
            return False
        first = last.json[field][0]
        if first == item or (isinstance(first, dict) and isinstance(item, dict) and first["card"] == item["card"]):
            return False
        try:
            self._desk.edit(last.number, {**last.json, field: [first, item], "force": True})
        except Illegal:
            return False
        self.report({"event": name, field: [item]}, self._desk.state.turn)
        return True


def _with_a_full_hand(state: State) -> State:
    """So that a count which may have drifted doesn't mask a rule that is plainly broken."""
    return replace(state, drawn=True, hands=(turns.HAND,) * len(state.hands))
