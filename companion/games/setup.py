"""The start screen's side of a game: what can be chosen, and checking what was."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from companion.games import BOXED, load
from companion.games.common import messages as shared
from companion.games.common.events import parse
from companion.games.engine import Malformed, Option, Seat, Setup
from companion.games.interface.search import HARD
from companion.limits import NAME_LENGTH
from companion.words.catalogue import ENGLISH
from companion.words.message import Message, say

ANIMALS = ("cat", "rabbit", "bear", "frog", "owl", "pig", "fox", "panda")
AVATARS = ("", *ANIMALS, "red", "blue", "amber", "purple", "green", "pink")
DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they would turn the rest of a sentence round
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters by their category, but they show nothing


class Choice(Struct):
    value: str | int
    label: Message


class HouseRule(Struct):
    name: str
    question: Message
    choices: list[Choice]
    solo_only: bool
    always_ask: bool
    up_to: int | None
    typed: bool


class GameDescription(Struct):
    """All that the start screen shows of a game."""

    game: str
    title: Message
    boxed: bool  # its pieces are known
    min_players: int
    max_players: int
    most_head_start: int
    puzzle_levels: int
    how_to_play: list[Message]
    options: list[HouseRule]


def describe(name: str) -> GameDescription:
    game = load(name)
    return GameDescription(
        game=name,
        title=game.title(),
        boxed=name in BOXED,
        min_players=game.rules.PLAYERS[0],
        max_players=game.rules.PLAYERS[-1],
        most_head_start=game.most_head_start,
        puzzle_levels=len(game.puzzles.LEVELS) if game.puzzles else 0,
        how_to_play=list(game.views.HOW_TO_PLAY),
        options=list(map(_house_rule, game.rules.OPTIONS)),
    )


def _house_rule(option: Option) -> HouseRule:
    choices = [Choice(value, label) for value, label in option.choices]
    return HouseRule(
        option.name, option.question, choices, option.solo_only, option.always_ask, option.up_to, option.typed
    )


def make_setup(
    game: str,
    players: int | Sequence[str],
    options: Mapping[str, Any] | None = None,
    seats: object = (),
    language: str = ENGLISH,
) -> Setup:
    """Checks the players (a count, or names) and the house rules. Whoever has no name gets one in `language`."""
    rules, title = load(game).rules, load(game).title()
    if not isinstance(players, int | list | tuple) or isinstance(players, bool):
        raise Malformed(shared.PlayersNotAList())
    count = players if isinstance(players, int) else len(players)
    if count not in rules.PLAYERS:
        raise Malformed(shared.WrongPlayerCount(title, rules.PLAYERS[0], rules.PLAYERS[-1], count))
    typed = [""] * count if isinstance(players, int) else players
    names = tuple(clean_name(name) or say(shared.DefaultName(seat + 1), language) for seat, name in enumerate(typed))
    if len({name.casefold() for name in names}) < count:
        raise Malformed(shared.SameName())
    chosen = {} if options is None else options
    if not isinstance(chosen, Mapping) or not set(chosen) <= {option.name for option in rules.OPTIONS}:
        raise Malformed(shared.NoSuchHouseRule(title))
    house_rules = {option.name: _choice(option, chosen.get(option.name)) for option in rules.OPTIONS}
    return Setup(names, house_rules, seats=_seats(game, count, seats))


def _seats(game: str, count: int, given: object) -> tuple[Seat, ...]:
    seats, most = parse(given, tuple[Seat, ...]), load(game).most_head_start
    if all(seat == Seat() for seat in seats):
        return ()
    if len(seats) != count or any(seat.robot not in range(HARD + 1) or seat.avatar not in AVATARS for seat in seats):
        raise Malformed(shared.BadSeats())
    if load(game).robot is None and any(seat.robot for seat in seats):
        raise Malformed(shared.NoRobots(load(game).title()))
    if all(seat.robot for seat in seats):
        raise Malformed(shared.OnlyRobots())
    if any(not 0 <= seat.head_start <= most * (count > 1) for seat in seats):
        raise Malformed(shared.HeadStartTooBig(most))
    return seats


def clean_name(name: object) -> str:
    if not isinstance(name, str):
        raise Malformed(shared.NameNotText())
    # Control characters and halves of surrogate pairs can't be shown, spoken or stored.
    shown = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    shown = DIRECTION_MARKS.sub("", shown)
    if all(unicodedata.category(letter)[0] in "CZM" or letter in BLANK_LETTERS for letter in shown):
        return ""
    cleaned = unicodedata.normalize("NFC", " ".join(shown.split()))
    if len(cleaned) > NAME_LENGTH:
        raise Malformed(shared.NameTooLong(NAME_LENGTH))
    return cleaned


def _choice(option: Option, value: object) -> str | int:
    default = option.choices[0][0]
    if value is None:
        return default
    if option.typed:
        return clean_name(value)
    allowed = [choice for choice, _ in option.choices]
    if option.up_to is not None:
        allowed += range(int(default), option.up_to + 1)
    for choice in allowed:
        if str(choice) == str(value):  # a form sends numbers as text
            return choice
    raise Malformed(shared.NoSuchChoice(option.question))
