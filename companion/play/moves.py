"""Taps on a game, and the help that is asked about one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.games.interface.hints import HintView
from companion.games.interface.views import Look, View
from companion.play.activities.look import LookActivity
from companion.play.activities.robots import Robots
from companion.play.device import Device
from companion.play.table import Table
from companion.scorekeeping.session import Session

Which = str | int  # the `key` of the game on the table, or the `id` of any stored one


def session_of(table: Table, which: Which) -> Session:
    return table.stored(which) if isinstance(which, int) else table.playing(which).session


def tap(table: Table, which: Which, change: Callable[[Session], object]) -> Session:
    def in_turn() -> Session:
        change(session := session_of(table, which))
        return session

    session = table.ask(in_turn)
    table.history_changed()
    return session


def rewrite(table: Table, which: Which, change: Callable[[Session], object]) -> None:
    """An undo, a redo or an edit. A correction teaches only for as long as it stands."""
    session = tap(table, which, change)
    with session.lock:  # so that an earlier list of moves can't overtake a later one
        game, standing = session.game.name, {f"{session.id}:{move.version}" for move in session.moves}
        changed = session.id and table.packs.keep_corrections(game, f"{session.id}:", standing)
    if changed:
        table.pack_changed(game)


def try_hand(table: Table, id: int | None, at: int | None, hand: Sequence[Any], side: int = 0) -> View | Look | None:
    activity = table.activity
    if id is None and isinstance(activity, LookActivity):
        return activity.view(hand)
    return (table.playing().session if id is None else table.stored(id)).view(at=at, hand=hand, side=side)


def hints(table: Table, key: str, device: Device, hand: Sequence[Any]) -> list[HintView]:
    """For this `hand`, or with none for the device's own. The search runs on the caller's thread."""
    game = table.playing(key)
    seat_now = partial(table.ask, partial(game.seating.seat_of, device.browser))
    seat = seat_now()
    found = game.session.hints(seat, hand or None, device.side)
    return found if seat == seat_now() else []  # or they might tell of the hand of whoever has the seat now


def tell_robots(table: Table, key: str, news: Callable[[Robots], None]) -> None:
    """What the family says is an answer to what a robot asks, so that is decided first, on the caller's thread."""
    table.playing(key).robots.think()
    table.ask_game(key, lambda game: news(game.robots))
