"""Explains how one plant has changed: grown, rearranged, pruned, eaten, or against the rules."""

from dataclasses import replace

from companion.games.common import messages as shared
from companion.games.common.events import parse
from companion.games.fairy.messages import notices
from companion.games.fairy.referee import attacks
from companion.games.fairy.referee.scene import FairyHypothesis, PlantTrack, scene_of, watching
from companion.games.fairy.rules import State, day, events
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, from_label
from companion.games.grid import Cell, neighbours
from companion.games.refereeing.hypotheses import DOUBTED, UNWITNESSED
from companion.games.refereeing.questions import Foul, Question, Remark, marked, playing
from companion.words.message import Message

DRAWN_OUT_OF_SIGHT = ("early", "too_many")  # rules about the deal, which are worth a remark but not a halt
MISTAKEN_MARKER = 4.5  # nats: a face-down tile was laid by day, and meant nothing


def whole(owner: int, plant: Plant) -> events.FixPlant:
    return parse({"plant": owner, "tiles": plant.to_json()["tiles"]}, events.FixPlant)


def noticed(hypothesis: FairyHypothesis, plot: int) -> FairyHypothesis:
    """Works out what has come and gone, unless a hand is still laying tiles on this plant."""
    watch, owner = (
        replace(scene_of(hypothesis).watches[plot], come={}, gone=frozenset(), put_off=False),
        hypothesis.state.plots.index(plot),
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
            and (_may_be_hidden(hypothesis, owner, watch, cell) or not now.in_picture(observed.outline(cell)))
        ):
            pass
        elif old and observed.as_before(cell, watch.before):
            if (
                new
                and not observed.pieces[cell].doubt
                and cell in watch.guessed
                and not _was_put_right(hypothesis, plot, cell)
            ):
                hypothesis = (
                    hypothesis.played(_fix(owner, cell, new))
                    if cell in hypothesis.state.plants[owner].tiles
                    else hypothesis
                )
                watch = replace(watch.accepting(cell, new), guessed=watch.guessed - {cell})
        elif not comparable and _was_put_right(hypothesis, plot, cell):
            watch = watch.accepting(cell, new)
        elif old and new and comparable and not now.reached(observed.outline(cell)) and not hypothesis.foul:
            pass  # no hand has been there, so it is the same tile in another light
        else:
            gone, come = gone | ({cell} if old else set()), come | ({cell: new} if new else {})
    return watching(
        hypothesis.with_pending(laying), plot, watch if laying else replace(watch, come=come, gone=frozenset(gone))
    )


def taken_off(hypothesis: FairyHypothesis, plot: int) -> FairyHypothesis:
    """The tiles that have left, and were allowed to."""
    watch, owner = scene_of(hypothesis).watches[plot], hypothesis.state.plots.index(plot)
    if hypothesis.state.night and _is_a_meal(hypothesis, owner, watch):
        hypothesis = _dawn(hypothesis)
    for cell in sorted(watch.gone, key=lambda cell: not attacks.was_hit(hypothesis, owner, cell)):
        state, hit = hypothesis.state, attacks.was_hit(hypothesis, owner, cell)
        attack = state.night.attack if state.night else None
        if attack and attack.hit and attack.target == (owner, cell):
            hypothesis = _believing(hypothesis, watch, cell).played(events.Prune())
        elif not state.night and not state.over and cell in state.todays(owner):
            hypothesis = _believing(hypothesis, watch, cell).played(events.Lift(owner, *cell))
        elif state.plants[owner].tiles.get(cell) not in (None, watch.come.get(cell)):
            continue
        hypothesis = hypothesis.with_move_line("prune", kind=watch.seen.tiles[cell].kind) if hit else hypothesis
        watch = watch.accepting(cell, None)
    return watching(hypothesis, plot, watch)


def grown(hypothesis: FairyHypothesis, plot: int) -> FairyHypothesis:
    owner = hypothesis.state.plots.index(plot)
    while True:
        watch, plant = scene_of(hypothesis).watches[plot], hypothesis.state.plants[owner]
        ready = [cell for cell, tile in watch.come.items() if cell not in plant.tiles and plant.takes(cell, tile)]
        if not ready:
            break
        cell = min(ready, key=lambda cell: (day.LAYING_ORDER.get(watch.come[cell].kind, 0), cell))
        guessed = watch.guessed | ({cell} if watch.observed.pieces[cell].doubt else set())
        hypothesis = watching(hypothesis, plot, replace(watch.accepting(cell, watch.come[cell]), guessed=guessed))
        hypothesis = _laid(_believing(hypothesis, watch, cell), owner, watch, cell)
    for cell in watch.come.keys() & plant.tiles.keys() - watch.gone:  # the family entered it first
        watch = watch.accepting(cell, watch.come[cell])
    return watching(hypothesis, plot, watch)


def concluded(hypothesis: FairyHypothesis, plot: int) -> FairyHypothesis:
    """Whatever is still unexplained breaks a rule, or was missed."""
    watch, owner, state = scene_of(hypothesis).watches[plot], hypothesis.state.plots.index(plot), hypothesis.state
    plant, observed, now = state.plants[owner], watch.observed, watch.observed.observation
    stuck_on = sorted(cell for cell in watch.come if not plant.body.keys().isdisjoint(neighbours(cell)))
    if not watch.gone and not stuck_on:
        return hypothesis if watch.put_off else watching(hypothesis, plot, replace(watch, before=now))
    if (state.over and state.night) or hypothesis.foul:
        return hypothesis
    if now.photo:  # many moves may have passed
        shown = Plant({**plant.without(*watch.gone).tiles, **watch.come})
        return watching(hypothesis.played(whole(owner, shown)), plot, PlantTrack(observed, Plant(observed.tiles), now))
    if pruned := attacks.pruned_unseen(hypothesis, owner, watch.gone):
        return watching(pruned, plot, replace(watch, seen=watch.seen.without(*watch.gone), gone=frozenset()))
    cells = sorted(watch.gone) or stuck_on
    accept, outlines = tuple(_fix(owner, cell, watch.come.get(cell)) for cell in cells), map(observed.outline, cells)
    if watch.gone:
        why = _why_missing(state, plant.tiles[cells[0]].name)
        return hypothesis.with_foul(Foul(why, notices.PutTileBack(), accept, marked(outlines, "restore")))
    objection = hypothesis.objection(events.grow(owner, cells[0], watch.come[cells[0]]))
    why = objection.message if objection else notices.NotJoined()
    return hypothesis.with_foul(Foul(why, notices.TurnOrTakeAway(), accept, marked(outlines, "remove")))


def _believing(hypothesis: FairyHypothesis, watch: PlantTrack, cell: Cell) -> FairyHypothesis:
    observed = watch.observed
    doubted = cell in observed.pieces and observed.pieces[cell].doubt
    return hypothesis.with_cost(
        DOUBTED if doubted else UNWITNESSED * (not observed.observation.reached(observed.outline(cell)))
    )


def _laid(hypothesis: FairyHypothesis, owner: int, watch: PlantTrack, cell: Cell) -> FairyHypothesis:
    state, last, observed, tile = hypothesis.state, hypothesis.last, watch.observed, watch.come[cell]
    event: events.Event = events.grow(owner, cell, tile)
    if state.night and not (tile.kind in GOLDEN and state.night.prizes):
        if observed.as_before(cell, watch.before):  # it was laid by day, and has only now been made out
            event = _fix(owner, cell, tile)
        elif last and last.before.night is None and state.last_roll is None:
            hypothesis = hypothesis.taken_back().with_cost(MISTAKEN_MARKER)
        elif last and last.before.plants[owner].tiles.get(cell) == tile and attacks.remain(hypothesis):
            return hypothesis.taken_back()  # a pruned tile is put back
        else:
            hypothesis = _dawn(hypothesis)
    if (hypothesis.state.over and hypothesis.state.owners_known) or cell in hypothesis.state.plants[owner].tiles:
        return hypothesis
    if (error := hypothesis.objection(event)) and error.code in DRAWN_OUT_OF_SIGHT:
        hypothesis = hypothesis.with_remark(Remark(error.message))
    hypothesis = hypothesis.played(event)
    if hypothesis.state.night or _is_new_today(hypothesis, owner, tile.kind):
        hypothesis = hypothesis.with_move_line("grow", kind=tile.kind)
    if (
        hypothesis.state.owners_known
        and not tile.is_pest
        and (arms := observed.observation.reached(observed.outline(cell)))
    ):
        hypothesis = hypothesis.with_seat(owner, arms[0].bearing)
    piece = observed.pieces[cell]
    if not (piece.doubt and piece.rival) or (rival := from_label(piece.rival)).kind in (tile.kind, "base"):
        return hypothesis
    answers = tuple(
        playing(shared.Label(one.name), _fix(owner, cell, Tile(one.kind, tile.buds))) for one in (tile, rival)
    )
    text = notices.WhichKind(tile.name, rival.name)
    return hypothesis.with_question(Question(text, answers, marked([observed.outline(cell)]), lasting=True))


def _is_new_today(hypothesis: FairyHypothesis, owner: int, kind: str) -> bool:
    """A tile that is only moved within the day is not."""
    today = (step.after for step in hypothesis.steps if step.after.round == hypothesis.state.round)
    *earlier, now = (sum(tile.kind == kind for tile in state.todays(owner).values()) for state in today)
    return now > max(earlier, default=0)


def _dawn(hypothesis: FairyHypothesis) -> FairyHypothesis:
    night = hypothesis.state.night
    if night is None or hypothesis.state.over:
        return hypothesis
    hypothesis = hypothesis.played(events.Dawn(force=True))
    return hypothesis.with_remark(Remark(notices.DawnUnseen())) if night.ordered and night.waiting else hypothesis


def _may_be_hidden(hypothesis: FairyHypothesis, owner: int, watch: PlantTrack, cell: Cell) -> bool:
    """Where a tile is due to leave, something unknown in its place is the cloth's pattern, unless it is a die."""
    due = attacks.was_hit(hypothesis, owner, cell) or (
        not hypothesis.state.night and cell in hypothesis.state.todays(owner)
    )
    return any(not due or piece.kind == "die" for piece in watch.observed.things_on(cell))


def _is_a_meal(hypothesis: FairyHypothesis, owner: int, watch: PlantTrack) -> bool:
    """A caterpillar has gone with what it eats, and no die hit either."""
    plant = hypothesis.state.plants[owner]
    pairs = [
        {cell, *plant.joined(cell)} - {watch.observed.base}
        for cell in plant.pests
        if plant.tiles[cell].kind == "caterpillar"
    ]
    return any(
        pair <= watch.gone and not any(attacks.was_hit(hypothesis, owner, cell) for cell in pair) for pair in pairs
    )


def _was_put_right(hypothesis: FairyHypothesis, plot: int, cell: Cell) -> bool:
    return any(
        isinstance(event, events.FixTile) and (step.after.plots[event.plant], event.cell) == (plot, cell)
        for step in hypothesis.steps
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
