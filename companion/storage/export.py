"""The history as a spreadsheet, and one game as JSON."""

import csv
import io
import json
import re
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct, convert

from companion.games.engine import Json, Seat
from companion.scorekeeping.log import Source
from companion.scorekeeping.session import Session
from companion.storage.store import Store
from companion.storage.summaries import PastGame
from companion.words.catalogue import ENGLISH
from companion.words.encoding import in_words, load_hook
from companion.words.message import Message

FORMAT_VERSION = 1
COLUMNS = ("number", "game", "started", "finished", "player", "score", "won")
GAMES_AT_A_TIME = 500
# What a spreadsheet would not leave as text: a formula, also in full-width signs or after a separator of another
# locale; a number, date or time; a truth value or an error.
FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
NOT_TEXT = re.compile(
    r"[\d.$€£(#]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)


class ExportedMove(Struct):
    number: int
    event: Json
    said: Message
    source: Source
    time: float
    played: list[Json]
    skipped: Message
    scores: list[int]


class ExportedGame(Struct):
    """For people to read, and never opened again, so its messages are written as words."""

    format: int
    game: str
    players: tuple[str, ...]
    options: dict[str, str | int]
    seats: tuple[Seat, ...]
    moves: list[ExportedMove]
    scores: list[int]
    winners: tuple[int, ...] | None


def history_csv(store: Store) -> bytes:
    """A row for each player of each game. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for game in _every_game(store):
        started = datetime.fromtimestamp(game.started).isoformat(" ", "minutes")
        rivals = len(game.players) > 1  # a solo game is neither won nor lost
        for seat, (name, score) in enumerate(zip(game.players, game.scores, strict=True)):
            finished, won = ("yes" if fact else "no" for fact in (game.finished, seat in game.winners))
            writer.writerow((game.id, as_text(str(game.title)), started, finished, as_text(name), score, won * rivals))
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """With an apostrophe wherever a spreadsheet would otherwise start to calculate."""
    return "'" * bool(NOT_TEXT.match(name)) + FORMULA.sub(r"\1'", name)


def game_json(session: Session, language: str = ENGLISH) -> bytes:
    with session.lock:
        setup, outcome = session.setup, session.outcome
        game = ExportedGame(
            format=FORMAT_VERSION,
            game=session.game.name,
            players=setup.players,
            options=dict(setup.options),
            seats=setup.seats,
            moves=[convert(move, ExportedMove, from_attributes=True, dec_hook=load_hook) for move in session.story()],
            scores=session.rules.scores(session.state),
            winners=outcome.winners if outcome else None,
        )
    return json.dumps(in_words(game, language), indent=1, ensure_ascii=False).encode("utf-8", "backslashreplace")


def _every_game(store: Store) -> Iterator[PastGame]:
    before = None
    while page := store.history(before, GAMES_AT_A_TIME):
        yield from page
        before = page[-1].id
