"""The history as a spreadsheet, and one game as JSON."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime

from companion.games.engine import Json
from companion.scorekeeping.session import Session
from companion.storage.store import Store
from companion.words.encoding import in_words

FORMAT_VERSION = 1
COLUMNS = ("number", "game", "started", "finished", "player", "score", "won")
GAMES_AT_A_TIME = 500
# What a spreadsheet would not leave as text: a formula, also in full-width signs or after a separator of another
# locale; a number, date or time; a truth value or an error.
FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
NOT_TEXT = re.compile(
    r"[\d.$€£(#]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)


def history_csv(store: Store) -> bytes:
    """A row for each player of each game. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for game in _every_game(store):
        started = datetime.fromtimestamp(game["started"]).isoformat(" ", "minutes")
        rivals = len(game["players"]) > 1  # a solo game is neither won nor lost
        for seat, (name, score) in enumerate(zip(game["players"], game["scores"], strict=True)):
            finished, won = ("yes" if fact else "no" for fact in (game["finished"], seat in game["winners"]))
            writer.writerow((game["id"], game["title"], started, finished, as_text(name), score, won * rivals))
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """With an apostrophe wherever a spreadsheet would otherwise start to calculate."""
    return "'" * bool(NOT_TEXT.match(name)) + FORMULA.sub(r"\1'", name)


def game_json(session: Session) -> bytes:
    with session.lock:
        outcome = session.outcome
        game = {
            "format": FORMAT_VERSION,
            "game": session.game.name,
            "players": list(session.setup.players),
            "options": dict(session.setup.options),
            "seats": list(map(asdict, session.setup.seats)),
            "moves": [
                {name: fact for name, fact in move.items() if name != "picture"} for move in in_words(session.story())
            ],
            "scores": session.rules.scores(session.state),
            "winners": list(outcome.winners) if outcome else None,
        }
    return json.dumps(game, indent=1, ensure_ascii=False).encode("utf-8", "backslashreplace")


def _every_game(store: Store) -> Iterator[Json]:
    before = None
    while page := store.history(before, GAMES_AT_A_TIME):
        yield from page
        before = page[-1]["id"]
