"""For other programs: the events, and a page for a stream to lay over its picture."""

import threading

from flask import render_template
from msgspec import Struct

from companion.games.engine import Json
from companion.play.changes import WAIT_SECONDS
from companion.web import messages
from companion.web.encoding import language
from companion.web.routes import table
from companion.web.routing import Routes
from companion.words.encoding import in_words
from companion.words.message import first_sentence, say

routes = Routes("listeners")

# A wait holds one of the server's threads, so further listeners wait only briefly, and taps always find one.
LONG_WAITS = threading.Semaphore(8)
BRIEF_SECONDS = 0.2


class After(Struct):
    after: int = 0


class Happened(Struct):
    """Each has its number `n`, the `event`'s name, the `game` and the `scores` after it."""

    events: list[Json]


@routes.get("/api/events")
def events(query: After) -> Happened:
    """What has happened `after` the event with that number. If nothing has, it waits a while."""
    long = LONG_WAITS.acquire(blocking=False)
    try:
        return Happened(table().events.after(query.after, WAIT_SECONDS if long else BRIEF_SECONDS))
    finally:
        if long:
            LONG_WAITS.release()


@routes.blueprint.get("/overlay")
def overlay() -> str:
    seen, session = table().events.last, table().activity.session  # the number first, so that no change is missed
    view = session.view() if session else None  # of no seat, and so with no hand
    return render_template(
        "overlay.html",
        language=language(),
        seen=seen,
        view=in_words(view, language()),
        last=say(first_sentence(view.last), language()) if view else "",
        on_turn=say(messages.OnTurn(), language()),
    )
