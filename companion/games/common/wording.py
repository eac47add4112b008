"""Words and view fields that all games share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from companion.games.common.events import DropCorrection, Event, LeftToDraw, Score, Turn
from companion.games.engine import Json, Outcome, Setup


def some(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def first_sentence(words: str) -> str:
    return re.split(r"(?<=[.!?]) ", words)[0]


def best(scores: Sequence[int], lowest: bool = False) -> tuple[int, ...]:
    winning = min(scores) if lowest else max(scores)
    return tuple(player for player, score in enumerate(scores) if score == winning)


def won_by(setup: Setup, winners: Sequence[int], how: str) -> Outcome:
    names = listed(setup.players[player] for player in winners)
    return Outcome(tuple(winners), f"{names} {'wins' if len(winners) == 1 else 'share the win'} {how}!")


def button(label: str, event: Event) -> Json:
    return {"label": label, "event": event.to_json()}


def turn_buttons(setup: Setup, players: Iterable[int]) -> list[Json]:
    return [button(f"It's {setup.players[player]}'s turn", Turn(player)) for player in players]


def frame(
    setup: Setup, turn: int | None, scores: Sequence[int], outcome: Outcome | None, prompt: str, details: Sequence[str]
) -> Json:
    """The fields of every game's view, for the game to fill in and add to."""
    return {
        "players": [
            {"name": name, "score": score, "detail": detail, "colour": None, "out": False} | asdict(setup.seat(player))
            for player, (name, score, detail) in enumerate(zip(setup.players, scores, details, strict=True))
        ],
        "turn": None if outcome else turn,
        "prompt": outcome.text if outcome else prompt,  # what to do now
        "over": outcome is not None,
        "closing": None,  # a `prompt`, `label` and `event`, while the game is over but something may still be scored
        "lowest_wins": False,
        "winners": list(outcome.winners) if outcome else [],
        "result": outcome.text if outcome else "",
        "table": {},  # shaped like a `scan` line, on the game's own grid
        "description": "",  # the table in words
        "pile": 0,  # left to draw
        "buttons": [],  # taps for this moment, each a `label` and an `event`
        "fixes": [],  # corrections in the same form
        "hand": [],  # private to the seat, like `alert`
        "alert": "",
    }


def correction(event: Event, setup: Setup) -> str:
    """What to say for the corrections that every game takes."""
    match event:
        case Score(player, score):
            return f"{setup.players[player]}'s score is now {score}."
        case DropCorrection(player):
            return f"{setup.players[player]}'s score follows the moves again."
        case LeftToDraw(count):
            return f"{count} left to draw." if count else "Nothing is left to draw."
    return "Carrying on from this table." if event.__struct_config__.tag == "table" else ""
