"""Reading the fields of events and positions, which come from outside and may hold anything."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

from companion.games.engine import Event, Malformed, Setup
from companion.games.grid import Cell

State = TypeVar("State")
Item = TypeVar("Item")
Handlers = Mapping[str, Callable[[State, Event], State]]  # by the event's name

MAX_COORDINATE = 1_000_000  # the origin is free, but no table is this wide
MAX_COUNT = 999  # of points, tiles or cards
MAX_ITEMS = 1_000  # in one list; all 68 Fyra tiles side by side show 272 cells


def dispatch(handlers: Handlers[State], state: State, event: Event) -> State:
    name = value(event, "event")
    if not isinstance(name, str) or name not in handlers:
        raise Malformed(f"“event” must be one of: {', '.join(handlers)}.")
    return handlers[name](state, event)


def value(source: Any, name: str) -> Any:
    if not isinstance(source, Mapping):
        raise Malformed(f"Expected an object with “{name}” in it.")
    if source.get(name) is None:
        raise Malformed(f"“{name}” is missing.")
    return source[name]


def as_whole(number: Any, name: str, least: int = -MAX_COORDINATE, most: int = MAX_COORDINATE) -> int:
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if not isinstance(number, int) or isinstance(number, bool) or not least <= number <= most:
        raise Malformed(f"“{name}” must be a whole number from {least} to {most}.")
    return number


def whole(source: Any, name: str, least: int = -MAX_COORDINATE, most: int = MAX_COORDINATE) -> int:
    return as_whole(value(source, name), name, least, most)


def count(source: Any, name: str = "count") -> int:
    return whole(source, name, 0, MAX_COUNT)


def score(event: Event) -> int:
    return whole(event, "score", -MAX_COUNT, MAX_COUNT)


def as_one_of(word: Any, name: str, allowed: Collection[str]) -> str:
    if not isinstance(word, str) or word.strip().lower() not in allowed:
        raise Malformed(f"“{name}” must be one of: {', '.join(allowed)}.")
    return word.strip().lower()


def one_of(source: Any, name: str, allowed: Collection[str]) -> str:
    return as_one_of(value(source, name), name, allowed)


def as_list(items: Any, name: str, least: int = 0, most: int = MAX_ITEMS) -> Sequence[Any]:
    if not isinstance(items, list | tuple) or not least <= len(items) <= most:
        size = least if least == most else f"{least} to {most}"
        raise Malformed(f"“{name}” must be a list of {size}.")
    return items


def items(source: Any, name: str, least: int = 0, most: int = MAX_ITEMS) -> Sequence[Any]:
    return as_list(value(source, name), name, least, most)


def flag(source: Mapping[str, Any], name: str) -> bool:
    answer = source.get(name)
    if answer is not None and not isinstance(answer, bool):
        raise Malformed(f"“{name}” must be true or false.")
    return bool(answer)


def forced(event: Event) -> bool:
    return flag(event, "force")


def cell(source: Any) -> Cell:
    return whole(source, "col"), whole(source, "row")


def by_cell(listed: Sequence[Any], read: Callable[[Any], Item]) -> dict[Cell, Item]:
    placed: dict[Cell, Item] = {}
    for item in listed:
        place = cell(item)
        if place in placed:
            raise Malformed(f"Column {place[0]}, row {place[1]} is listed twice.")
        placed[place] = read(item)
    return placed


def player(event: Event, setup: Setup, name: str = "player", default: int | None = None) -> int:
    if default is not None and event.get(name) is None:
        return default
    return whole(event, name, 0, len(setup.players) - 1)


def put(values: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy with one item replaced."""
    return (*values[:index], item, *values[index + 1 :])
