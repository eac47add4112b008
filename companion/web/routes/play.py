"""The game on the table: following it, starting one, and every tap."""

from typing import Any

from flask import g
from msgspec import Struct, field, to_builtins

from companion.errors import CompanionError
from companion.games import BOXED
from companion.games.engine import Json, Seat
from companion.games.interface.hints import HintView
from companion.games.interface.views import Look, View
from companion.play import moves
from companion.scorekeeping.changes import EditPreview
from companion.web import messages
from companion.web.encoding import language
from companion.web.forms import Done, Keyed, OfGame, Replacing
from companion.web.roles import device
from companion.web.routes import done, table
from companion.web.routing import Routes

routes = Routes("play", "/api")


class Seen(Struct):
    """The `run` and the `number` of the state that the page has."""

    run: str = ""
    seen: int = -1


class Crowded(Struct):
    """Too many pages are waiting. Ask again in a second."""

    crowded: bool


class Start(Replacing, kw_only=True):
    players: list[str] = field(default_factory=list)
    options: dict[str, str | int | None] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    guided: bool = False


class JustLook(Replacing, kw_only=True):
    if_free: bool = False  # a game that is being played stays on the table


class StartDemo(Replacing, kw_only=True):
    game: str | None = None  # with none, each in turn


class Tap(OfGame, kw_only=True):
    """It names the version that it has `seen`, and has an id of its own, so that it counts once or not at all."""

    seen: int
    tap: str


class Play(Tap, kw_only=True):
    events: list[Json] = field(default_factory=list)


class Replacement(OfGame, kw_only=True):
    """These `events`, or none, in the place of `count` moves from this `number` on."""

    number: int
    events: list[Json] = field(default_factory=list)
    count: int = 1


class Edit(Replacement, kw_only=True):
    seen: int
    tap: str


class Choice(Keyed, kw_only=True):
    question: int
    choice: int


class AcceptFoul(Keyed, kw_only=True):
    foul: int


class TryHand(Struct):
    hand: list[Any] = []
    id: int | None = None
    at: int | None = None


class TriedHand(Struct):
    view: View | Look | None


class AskHints(Keyed, kw_only=True):
    hand: list[Any] = field(default_factory=list)


class Hints(Struct):
    hints: list[HintView]


@routes.get("/state")
def state(query: Seen) -> Done | Crowded:
    """Waits for a change after the one that the page has `seen`."""
    welcome = table().changes.wait(query.seen if query.run == table().run else -1, g.browser)
    return done() if welcome else Crowded(True)


@routes.post("/start/<game:game>")
def start(game: str, body: Start) -> Done:
    table().start(game, body.players, body.options, to_builtins(body.seats), body.guided, body.careful, language())
    return done()


@routes.post("/look/<game:game>")
def just_look(game: str, body: JustLook) -> Done:
    table().look(game, body.careful, body.if_free)
    return done()


@routes.post("/demo")
def demo(body: StartDemo) -> Done:
    if body.game not in (None, *BOXED):
        raise CompanionError(messages.NoSuchGame())
    table().demonstrate([body.game] if body.game else BOXED, careful=body.careful)
    return done()


@routes.post("/demo/end")
def end_demo() -> Done:
    table().end_demo()
    return done()


@routes.post("/game/play")
def play(body: Play) -> Done:
    moves.tap(table(), body.which, lambda game: game.play(*body.events, seen=body.seen, tap=body.tap))
    return done()


@routes.post("/game/edit")
def edit(body: Edit) -> Done:
    count, seen, tap = max(1, body.count), body.seen, body.tap
    moves.rewrite(
        table(), body.which, lambda game: game.edit(body.number, *body.events, count=count, seen=seen, tap=tap)
    )
    return done()


@routes.post("/game/preview")
def preview(body: Replacement) -> EditPreview:
    """What an edit would change."""
    return moves.session_of(table(), body.which).preview(body.number, *body.events, count=max(1, body.count))


@routes.post("/game/undo")
def undo(body: Tap) -> Done:
    moves.rewrite(table(), body.which, lambda game: game.undo(seen=body.seen, tap=body.tap))
    return done()


@routes.post("/game/preview-undo")
def preview_undo(body: OfGame) -> EditPreview:
    """What an undo would change."""
    return moves.session_of(table(), body.which).preview_undo()


@routes.post("/game/redo")
def redo(body: Tap) -> Done:
    moves.rewrite(table(), body.which, lambda game: game.redo(seen=body.seen, tap=body.tap))
    return done()


@routes.post("/game/answer")
def answer(body: Choice) -> Done:
    table().ask_game(body.key, lambda game: game.follower.answer(body.question, body.choice))
    return done()


@routes.post("/game/accept")
def accept(body: AcceptFoul) -> Done:
    table().ask_game(body.key, lambda game: game.follower.accept(body.foul))
    return done()


@routes.post("/game/carry-on")
def carry_on(body: Keyed) -> Done:
    """Makes the table, as it was last read, the state of the game."""
    table().ask_game(body.key, lambda game: game.follower.carry_on())
    return done()


@routes.post("/game/try")
def try_hand(body: TryHand) -> TriedHand:
    """The view for tiles or cards that were entered on this screen, now or `at` an earlier move. They are not kept."""
    return TriedHand(moves.try_hand(table(), body.id, body.at, body.hand, device().side))


@routes.post("/game/hints")
def hints(body: AskHints) -> Hints:
    return Hints(moves.hints(table(), body.key, device(), body.hand))
