"""Something to keep of a game: its turning point, a time-lapse, and a link for the BG Stats app."""

import io
import json
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from companion.errors import CompanionError
from companion.scorekeeping.session import Session
from companion.storage import messages
from companion.words.message import Message, first_sentence

BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
LONGEST_PAUSE = 600  # seconds between two moves; a longer one was dinner, or the night
MOST_FRAMES, FRAME_SIDE = 80, 480  # so that a phone can send it
FRAME_MS, LAST_FRAME_MS = 300, 2000


class TurningPoint(Struct):
    number: int
    said: Message


def turning_point(session: Session[Any, Any]) -> TurningPoint | None:
    """The move with which the winner took the lead for good; if they never lacked it, the one that widened it most."""
    outcome, moves = session.outcome, [move for move in session.moves if move.said]
    if outcome is None or not outcome.winners or not moves:
        return None
    winner, sign = outcome.winners[0], -1 if session.game.wins_lowest(session.setup) else 1

    def lead(state: Any) -> int:
        scores = [sign * score for score in session.rules.scores(state)]
        return scores[winner] - max(scores[:winner] + scores[winner + 1 :])

    leads = [(lead(session.state_at(move.number - 1)), lead(move.state), move) for move in moves]
    overtaking = [move for before, after, move in leads if before <= 0 < after]
    move = overtaking[-1] if overtaking else max(leads, key=lambda entry: entry[1] - entry[0])[2]
    return TurningPoint(move.number, first_sentence(move.said))


def pictures_of(session: Session[Any, Any]) -> list[int]:
    return list(dict.fromkeys(move.told.picture for move in session.moves if move.told.picture))


def time_lapse(session: Session[Any, Any]) -> bytes:
    """A GIF, since every phone keeps one among its photos."""
    from PIL import Image, ImageOps

    versions = pictures_of(session)
    stride = -(-len(versions) // MOST_FRAMES) or 1
    jpegs = filter(None, map(session.picture, versions[::-stride][::-1]))
    pictures = [Image.open(io.BytesIO(jpeg)) for jpeg in jpegs]
    if len(pictures) < 2:
        raise CompanionError(messages.TooFewPictures())
    size = ImageOps.contain(pictures[-1], (FRAME_SIDE, FRAME_SIDE)).size
    frames = [ImageOps.pad(picture, size).quantize(method=Image.Quantize.FASTOCTREE) for picture in pictures]
    durations, file = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS], io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def bg_stats_link(session: Session[Any, Any]) -> str:
    """Nothing is sent until somebody opens it."""
    outcome, times = session.outcome, [move.told.time for move in session.moves]
    if outcome is None or not times:
        raise CompanionError(messages.Unfinished())
    seconds = sum(min(max(later - time, 0), LONGEST_PAUSE) for time, later in pairwise(times))
    players = [
        {"name": name, "sourcePlayerId": name.casefold(), "score": score}
        | {"winner": seat in outcome.winners, "startPlayer": seat == 0}
        for seat, (name, score) in enumerate(
            zip(session.setup.players, session.rules.scores(session.state), strict=True)
        )
    ]
    typed = str(session.setup.options.get("title", ""))
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": f"{session.game.name}-{int(times[0])}",
        "playDate": datetime.fromtimestamp(times[0], UTC).strftime("%Y-%m-%d %H:%M:%S"),
        "durationMin": max(1, round(seconds / 60)),
        "game": {"name": str(session.title), "sourceGameId": f"{session.game.name} {typed.casefold()}".strip()}
        | {"highestWins": not session.game.wins_lowest(session.setup), "noPoints": False},
        "players": players,
    }
    return BG_STATS + quote(json.dumps(play, separators=(",", ":"), ensure_ascii=False), safe="")
