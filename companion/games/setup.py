"""The start screen's side of a game: what can be chosen, and checking what was."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from companion.games import load
from companion.games.common.events import parse
from companion.games.engine import Json, Malformed, Option, Seat, Setup
from companion.games.interface.search import HARD
from companion.limits import NAME_LENGTH

ANIMALS = ("cat", "rabbit", "bear", "frog", "owl", "pig", "fox", "panda")
AVATARS = ("", *ANIMALS, "red", "blue", "amber", "purple", "green", "pink")
DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they would turn the rest of a sentence round
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters by their category, but they show nothing


def describe(game: str) -> Json:
    """All that the start screen shows of a game."""
    rules = load(game).rules
    return {
        "game": game,
        "title": rules.TITLE,
        "min_players": rules.PLAYERS[0],
        "max_players": rules.PLAYERS[-1],
        "most_head_start": load(game).most_head_start,
        "puzzle_levels": len(puzzles.LEVELS) if (puzzles := load(game).puzzles) else 0,
        "how_to_play": list(load(game).views.HOW_TO_PLAY),
        "options": [
            {
                "name": option.name,
                "question": option.question,
                "choices": [{"value": value, "label": label} for value, label in option.choices],
                "solo_only": option.solo_only,
                "always_ask": option.always_ask,
                "up_to": option.up_to,
            }
            for option in rules.OPTIONS
        ],
    }


def make_setup(
    game: str, players: int | Sequence[str], options: Mapping[str, Any] | None = None, seats: object = ()
) -> Setup:
    """Checks the players (a count, or names) and the house rules, and fills in what was left out."""
    rules = load(game).rules
    if not isinstance(players, int | list | tuple) or isinstance(players, bool):
        raise Malformed("The players must be a list of names.")
    count = players if isinstance(players, int) else len(players)
    if count not in rules.PLAYERS:
        raise Malformed(f"{rules.TITLE} is for {rules.PLAYERS[0]} to {rules.PLAYERS[-1]} players, not {count}.")
    typed = [""] * count if isinstance(players, int) else players
    names = tuple(clean_name(name) or f"Player {seat + 1}" for seat, name in enumerate(typed))
    if len({name.casefold() for name in names}) < count:
        raise Malformed("Two players have the same name. Add a letter to one of them.")
    chosen = {} if options is None else options
    if not isinstance(chosen, Mapping) or not set(chosen) <= {option.name for option in rules.OPTIONS}:
        raise Malformed(f"{rules.TITLE} has no such house rule.")
    house_rules = {option.name: _choice(option, chosen.get(option.name)) for option in rules.OPTIONS}
    return Setup(names, house_rules, seats=_seats(game, count, seats))


def _seats(game: str, count: int, given: object) -> tuple[Seat, ...]:
    seats, most = parse(given, tuple[Seat, ...]), load(game).most_head_start
    if all(seat == Seat() for seat in seats):
        return ()
    if len(seats) != count or any(seat.robot not in range(HARD + 1) or seat.avatar not in AVATARS for seat in seats):
        raise Malformed("Each player needs one seat, with a known picture and a robot's level from 1 to 3, or none.")
    if all(seat.robot for seat in seats):
        raise Malformed("Robots have no hands. At least one person has to play.")
    if any(not 0 <= seat.head_start <= most * (count > 1) for seat in seats):
        raise Malformed(f"A head start is at most {most} points, and needs a rival.")
    return seats


def clean_name(name: object) -> str:
    if not isinstance(name, str):
        raise Malformed("A player's name must be text.")
    # Control characters and halves of surrogate pairs can't be shown, spoken or stored.
    shown = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    shown = DIRECTION_MARKS.sub("", shown)
    if all(unicodedata.category(letter)[0] in "CZM" or letter in BLANK_LETTERS for letter in shown):
        return ""
    cleaned = unicodedata.normalize("NFC", " ".join(shown.split()))
    if len(cleaned) > NAME_LENGTH:
        raise Malformed(f"A name can have at most {NAME_LENGTH} letters.")
    return cleaned


def _choice(option: Option, value: object) -> str | int:
    default = option.choices[0][0]
    if value is None:
        return default
    allowed = [choice for choice, _ in option.choices]
    if option.up_to is not None:
        allowed += range(int(default), option.up_to + 1)
    for choice in allowed:
        if str(choice) == str(value):  # a form sends numbers as text
            return choice
    raise Malformed(f"That is not one of the answers to “{option.question}”")
