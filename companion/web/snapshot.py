"""Everything that one browser may see of the table, as JSON. Pages draw this and nothing else."""

from collections.abc import Sequence
from typing import Any

from companion.games import load
from companion.games.engine import Json, Malformed
from companion.games.interface.views import Look, View
from companion.games.refereeing.registration import turn_of
from companion.vision.reading import Reading
from companion.web.rights import allows
from companion.web.roles import Role
from companion.web.sharing import Sharing
from companion.web.table import Showing, Table


def snapshot(table: Table, sharing: Sharing, browser: str, role: Role) -> Json:
    number = table.changes.number  # first, so that a change made meanwhile is asked for again
    showing, host = table.showing, role >= Role.TABLE
    return {
        "run": table.run,
        "number": number,
        "host": host,
        "can_quit": allows(role, "storage.quit"),
        "key": showing.key,
        "game": showing.game,
        "demo": bool(showing.demo),
        "view": _own_view(showing, browser),
        "look": None if showing.session else look(table, showing.game),
        "robots": showing.robots.shown() if showing.robots else [],
        "guide": showing.guide.shown() if showing.guide else None,
        "puzzle": showing.puzzle.shown() if showing.puzzle else None,
        "seated": showing.seating.taken() if showing.seating else [],
        "unseated": showing.seating.lost(browser) if showing.seating else None,
        "history": table.history_edition,
        "said": list(table.said),
        "camera": table.cameras.status(),
        "reading": table.preview.reading(),
        "strangers": 0 if showing.demo else len(showing.unknown_pieces.waiting(table.follower.reading)),
        "taught": table.packs.labels(showing.game) if showing.game and not showing.demo else [],
        "edition": table.packs.edition,
        "sharing": bool(sharing.link),
        "sharing_lapsed": host and sharing.lapsed,
        "troubles": _troubles(table, showing),
    }


def look(table: Table, game: str | None, hand: Sequence[Any] = ()) -> Look | None:
    """What the pieces in view mean while no game is being played."""
    if game is None:
        return None
    reading, views = table.follower.reading, load(game).views
    held = views.read_hand(list(hand))
    try:
        return views.look(reading.table | {"turned": _turned(reading)} if reading else {}, held)
    except Malformed:  # a doubtful reading can be an impossible position; the page then shows the reader's `why`
        return views.look({}, held)


def _turned(reading: Reading) -> int:
    return round(turn_of(reading.grids[0], (0, 0)) / 90) % 4 if reading.grids else 0


def _own_view(showing: Showing, browser: str) -> View | None:
    if showing.session is None or showing.seating is None:
        return None
    with showing.session.lock:
        return showing.session.view(showing.seating.seat_of(browser))


def _troubles(table: Table, showing: Showing) -> list[str]:
    troubles = (table.store.notice, table.store.trouble, table.packs.troubles.get(showing.game or ""))
    return [trouble for trouble in troubles if trouble]
