"""Explains how one plant has changed: grown, rearranged, pruned, eaten, or against the rules."""

from dataclasses import replace

from companion.games.common import messages as shared
from companion.games.common.events import parse
from companion.games.fairy.messages import notices
from companion.games.fairy.referee import attacks
from companion.games.fairy.referee.scene import Account, Watch, scene_of, watching
from companion.games.fairy.rules import State, day, events
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, from_label
from companion.games.grid import Cell, neighbours
from companion.games.refereeing.history import DOUBTED, UNWITNESSED
from companion.games.refereeing.questions import Foul, Question, Remark, marked, playing
from companion.words.message import Message

DRAWN_OUT_OF_SIGHT = ("early", "too_many")  # rules about the deal, which are worth a remark but not a halt
MISTAKEN_MARKER = 4.5  # nats: a face-down tile was laid by day, and meant nothing


def whole(owner: int, plant: Plant) -> events.FixPlant:
    return parse({"plant": owner, "tiles": plant.to_json()["tiles"]}, events.FixPlant)


def noticed(history: Account, plot: int) -> Account:
    """Works out what has come and gone, unless a hand is still laying tiles on this plant."""
    watch, owner = (
        replace(scene_of(history).watches[plot], come={}, gone=frozenset(), put_off=False),
        history.state.plots.index(plot),
    )
    observed, now = watch.observed, watch.observed.observation
    come, gone, laying = dict[Cell, Tile](), set[Cell](), False
    for cell in (observed.tiles.keys() | watch.seen.tiles.keys()) - {observed.base}:
        old, new = watch.seen.tiles.get(cell), observed.tiles.get(cell)
        comparable = watch.before is not None and now.lies_over(watch.before)
        if old == new:
            continue
        if observed.near_arm(cell):
            watch, laying = replace(watch, put_off=True), laying or new is not None
        elif (
            old
            and not new
            and (_may_be_hidden(history, owner, watch, cell) or not now.in_picture(observed.outline(cell)))
        ):
            pass
        elif old and observed.as_before(cell, watch.before):
            if (
                new
                and not observed.pieces[cell].doubt
                and cell in watch.guessed
                and not _was_put_right(history, plot, cell)
            ):
                history = (
                    history.played(_fix(owner, cell, new)) if cell in history.state.plants[owner].tiles else history
                )
                watch = replace(watch.accepting(cell, new), guessed=watch.guessed - {cell})
        elif not comparable and _was_put_right(history, plot, cell):
            watch = watch.accepting(cell, new)
        elif old and new and comparable and not now.reached(observed.outline(cell)) and not history.foul:
            pass  # no hand has been there, so it is the same tile in another light
        else:
            gone, come = gone | ({cell} if old else set()), come | ({cell: new} if new else {})
    return watching(history.waiting(laying), plot, watch if laying else replace(watch, come=come, gone=frozenset(gone)))


def taken_off(history: Account, plot: int) -> Account:
    """The tiles that have left, and were allowed to."""
    watch, owner = scene_of(history).watches[plot], history.state.plots.index(plot)
    if history.state.night and _is_a_meal(history, owner, watch):
        history = _dawn(history)
    for cell in sorted(watch.gone, key=lambda cell: not attacks.was_hit(history, owner, cell)):
        state, hit = history.state, attacks.was_hit(history, owner, cell)
        attack = state.night.attack if state.night else None
        if attack and attack.hit and attack.target == (owner, cell):
            history = _believing(history, watch, cell).played(events.Prune())
        elif not state.night and not state.over and cell in state.todays(owner):
            history = _believing(history, watch, cell).played(events.Lift(owner, *cell))
        elif state.plants[owner].tiles.get(cell) not in (None, watch.come.get(cell)):
            continue
        history = history.reporting("prune", kind=watch.seen.tiles[cell].kind) if hit else history
        watch = watch.accepting(cell, None)
    return watching(history, plot, watch)


def grown(history: Account, plot: int) -> Account:
    owner = history.state.plots.index(plot)
    while True:
        watch, plant = scene_of(history).watches[plot], history.state.plants[owner]
        ready = [cell for cell, tile in watch.come.items() if cell not in plant.tiles and plant.takes(cell, tile)]
        if not ready:
            break
        cell = min(ready, key=lambda cell: (day.LAYING_ORDER.get(watch.come[cell].kind, 0), cell))
        guessed = watch.guessed | ({cell} if watch.observed.pieces[cell].doubt else set())
        history = watching(history, plot, replace(watch.accepting(cell, watch.come[cell]), guessed=guessed))
        history = _laid(_believing(history, watch, cell), owner, watch, cell)
    for cell in watch.come.keys() & plant.tiles.keys() - watch.gone:  # the family entered it first
        watch = watch.accepting(cell, watch.come[cell])
    return watching(history, plot, watch)


def concluded(history: Account, plot: int) -> Account:
    """Whatever is still unexplained breaks a rule, or was missed."""
    watch, owner, state = scene_of(history).watches[plot], history.state.plots.index(plot), history.state
    plant, observed, now = state.plants[owner], watch.observed, watch.observed.observation
    stuck_on = sorted(cell for cell in watch.come if not plant.body.keys().isdisjoint(neighbours(cell)))
    if not watch.gone and not stuck_on:
        return history if watch.put_off else watching(history, plot, replace(watch, before=now))
    if (state.over and state.night) or history.foul:
        return history
    if now.photo:  # many moves may have passed
        shown = Plant({**plant.without(*watch.gone).tiles, **watch.come})
        return watching(history.played(whole(owner, shown)), plot, Watch(observed, Plant(observed.tiles), now))
    if pruned := attacks.pruned_unseen(history, owner, watch.gone):
        return watching(pruned, plot, replace(watch, seen=watch.seen.without(*watch.gone), gone=frozenset()))
    cells = sorted(watch.gone) or stuck_on
    accept, outlines = tuple(_fix(owner, cell, watch.come.get(cell)) for cell in cells), map(observed.outline, cells)
    if watch.gone:
        why = _why_missing(state, plant.tiles[cells[0]].name)
        return history.fouled(Foul(why, notices.PutTileBack(), accept, marked(outlines, "restore")))
    objection = history.objection(events.grow(owner, cells[0], watch.come[cells[0]]))
    why = objection.message if objection else notices.NotJoined()
    return history.fouled(Foul(why, notices.TurnOrTakeAway(), accept, marked(outlines, "remove")))


def _believing(history: Account, watch: Watch, cell: Cell) -> Account:
    observed = watch.observed
    doubted = cell in observed.pieces and observed.pieces[cell].doubt
    return history.costing(
        DOUBTED if doubted else UNWITNESSED * (not observed.observation.reached(observed.outline(cell)))
    )


def _laid(history: Account, owner: int, watch: Watch, cell: Cell) -> Account:
    state, last, observed, tile = history.state, history.last, watch.observed, watch.come[cell]
    event: events.Event = events.grow(owner, cell, tile)
    if state.night and not (tile.kind in GOLDEN and state.night.prizes):
        if observed.as_before(cell, watch.before):  # it was laid by day, and has only now been made out
            event = _fix(owner, cell, tile)
        elif last and last.before.night is None and state.last_roll is None:
            history = history.taken_back().costing(MISTAKEN_MARKER)
        elif last and last.before.plants[owner].tiles.get(cell) == tile and attacks.remain(history):
            return history.taken_back()  # a pruned tile is put back
        else:
            history = _dawn(history)
    if (history.state.over and history.state.owners_known) or cell in history.state.plants[owner].tiles:
        return history
    if (error := history.objection(event)) and error.code in DRAWN_OUT_OF_SIGHT:
        history = history.saying(Remark(error.message))
    history = history.played(event)
    if history.state.night or _is_new_today(history, owner, tile.kind):
        history = history.reporting("grow", kind=tile.kind)
    if (
        history.state.owners_known
        and not tile.is_pest
        and (arms := observed.observation.reached(observed.outline(cell)))
    ):
        history = history.seating(owner, arms[0].bearing)
    piece = observed.pieces[cell]
    if not (piece.doubt and piece.rival) or (rival := from_label(piece.rival)).kind in (tile.kind, "base"):
        return history
    answers = tuple(
        playing(shared.Label(one.name), _fix(owner, cell, Tile(one.kind, tile.buds))) for one in (tile, rival)
    )
    text = notices.WhichKind(tile.name, rival.name)
    return history.asking(Question(text, answers, marked([observed.outline(cell)]), lasting=True))


def _is_new_today(history: Account, owner: int, kind: str) -> bool:
    """A tile that is only moved within the day is not."""
    today = (step.after for step in history.steps if step.after.round == history.state.round)
    *earlier, now = (sum(tile.kind == kind for tile in state.todays(owner).values()) for state in today)
    return now > max(earlier, default=0)


def _dawn(history: Account) -> Account:
    night = history.state.night
    if night is None or history.state.over:
        return history
    history = history.played(events.Dawn(force=True))
    return history.saying(Remark(notices.DawnUnseen())) if night.ordered and night.waiting else history


def _may_be_hidden(history: Account, owner: int, watch: Watch, cell: Cell) -> bool:
    """Where a tile is due to leave, something unknown in its place is the cloth's pattern, unless it is a die."""
    due = attacks.was_hit(history, owner, cell) or (not history.state.night and cell in history.state.todays(owner))
    return any(not due or piece.kind == "die" for piece in watch.observed.things_on(cell))


def _is_a_meal(history: Account, owner: int, watch: Watch) -> bool:
    """A caterpillar has gone with what it eats, and no die hit either."""
    plant = history.state.plants[owner]
    pairs = [
        {cell, *plant.joined(cell)} - {watch.observed.base}
        for cell in plant.pests
        if plant.tiles[cell].kind == "caterpillar"
    ]
    return any(pair <= watch.gone and not any(attacks.was_hit(history, owner, cell) for cell in pair) for pair in pairs)


def _was_put_right(history: Account, plot: int, cell: Cell) -> bool:
    return any(
        isinstance(event, events.FixTile) and (step.after.plots[event.plant], event.cell) == (plot, cell)
        for step in history.steps
        if step.tapped
        for event in step.events
    )


def _why_missing(state: State, name: Message) -> Message:
    if state.night and state.night.attack and state.night.attack.hit:
        return notices.NotTheTarget(name)
    if state.night or (state.last_roll and not state.todays_tiles):
        return notices.NotPruned(name)
    return notices.OlderTile(name)


def _fix(owner: int, cell: Cell, tile: Tile | None) -> events.FixTile:
    return events.FixTile(owner, *cell, tile.kind, tile.buds) if tile else events.FixTile(owner, *cell)
