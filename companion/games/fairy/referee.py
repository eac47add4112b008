"""How Grow Fairy Kingdoms looks on the table, and what may grow, be attacked or leave next."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from companion.games.common import messages as shared
from companion.games.common.events import parse
from companion.games.engine import Illegal, Json
from companion.games.fairy import rules
from companion.games.fairy.messages import notices
from companion.games.fairy.messages.narration import WhoIsYoungest
from companion.games.fairy.rules import State, day, events
from companion.games.fairy.rules.events import Event
from companion.games.fairy.rules.plant import Plant, Tile, from_label, house_set
from companion.games.fairy.rules.state import TILES_A_DAY
from companion.games.grid import Cell, neighbours
from companion.games.refereeing.layouts import MARKER, THROW, Grid, Look, Markers, Place, Throws
from companion.games.refereeing.questions import Question, Remark, instead, playing
from companion.games.refereeing.referee import EXPECTED, RARE, UNUSUAL, USUAL, Move, Referee, Scene, Thing
from companion.words.message import Message

TILE = "tile"
DRAWN_OUT_OF_SIGHT = ("early", "too_many")  # rules about the deal, which are worth a remark but not a halt
UNSEEN = (
    "order",
    "tie",
    "turn",
    "dice_left",
    "prize",
    "missed",
    "attacks_left",
)  # and those that the camera can't judge
TRIED_AT_ONCE = 2  # tiles of those that are ready: their order makes no difference

Moves = Iterator[Move[Event]]
Laid = tuple[Place, int, Cell, Tile]


class FairyReferee(Referee[State, Event]):
    layouts = (
        Grid(TILE, lambda label, quarters: from_label(label).turned(quarters).label, "base"),
        Markers(),
        Throws(),
    )

    def look(self, state: State) -> Look:
        plots = zip(state.plots, state.plants, strict=True)
        return {(TILE, plot, *cell): tile.label for plot, plant in plots for cell, tile in plant.tiles.items()}

    def moves(self, state: State, scene: Scene) -> Moves:
        if state.over and (state.owners_known or state.finished):  # else the end of the night was only a guess
            return
        yield from _leaving(state, scene)
        yield from _growing(state, scene)
        for marker in scene.new(MARKER):
            yield from _aims(state, marker)
        for throw in scene.new(THROW):
            yield from _rolls(state, scene, throw)
        if _night_is_over(state, scene):
            yield Move((events.Dawn(),), due=True)

    def shows(self, before: State, event: Event) -> Mapping[str, Hashable]:
        if isinstance(event, events.Target):
            return {MARKER: _place(before, event.plant, event.cell)}
        return {THROW: tuple(sorted(event.dice))} if isinstance(event, events.Roll) else {}

    def join(self, state: State, scene: Scene) -> Move[Event] | None:
        shown = _plants(state, scene.table)
        if not any(plant.tiles for plant in shown):
            return None
        plants = [plant if plant.tiles else old for plant, old in zip(shown, state.plants, strict=True)]
        if scene.begun:
            whole = (
                {"plant": at, "tiles": p.to_json()["tiles"]} for at, p in enumerate(plants) if p != state.plants[at]
            )
            return Move(tuple(parse(plant, events.FixPlant) for plant in whole))
        first = not any(isinstance(e, events.Table | events.Grow) for step in scene.steps for e in step.events)
        table = parse({"plants": [plant.to_json() for plant in plants], "unnamed": first}, events.Table)
        seen = sum(bool(plant.tiles) for plant in shown)
        remark = Remark(notices.PlantsMissing(len(plants), seen)) if seen < len(plants) else None
        grown = sum(len(plant.tiles) - 1 for plant in plants) / len(plants)
        if grown <= TILES_A_DAY or not first:  # it may well be the first day
            return Move((table,), remark=remark)
        likely = 1 + math.ceil(grown / TILES_A_DAY)  # a day adds three tiles for each player, and a night prunes one
        days = [likely, *(other for other in range(max(1, likely - 2), likely + 4) if other != likely)]
        answers = tuple(playing(notices.DayAnswer(number), events.Day(number)) for number in days)
        question = Question(notices.WhichDay(), answers, lasting=True, reported=False)
        return Move((table, events.Day(likely)), questions=(question,), remark=remark)

    def correct(self, state: State, changes: Mapping[Place, Any]) -> tuple[Event, ...]:
        return tuple(
            _fix(*_spot(state, place), from_label(label) if label else None) for place, label in changes.items()
        )

    def objection(self, state: State, scene: Scene) -> Message | None:
        spots = [_spot(state, place) for place in scene.changed]
        gone = [state.plants[owner].tiles[cell].name for owner, cell in spots if cell in state.plants[owner].tiles]
        if not gone:  # a tile that lies apart is in somebody's hand
            stuck_on = any(not state.plants[owner].body.keys().isdisjoint(neighbours(cell)) for owner, cell in spots)
            return notices.NotJoined() if stuck_on else None
        if state.night and state.night.attack and state.night.attack.hit:
            return notices.NotTheTarget(gone[0])
        pruning = state.night or (state.last_roll and not state.todays_tiles)
        return notices.NotPruned(gone[0]) if pruning else notices.OlderTile(gone[0])

    def put_back(self, state: State, scene: Scene) -> Message:
        if scene.changed:
            return notices.TurnOrTakeAway() if all(scene.changed.values()) else notices.PutTileBack()
        return notices.TakeMarkerAway() if scene.new(MARKER) else notices.RollAgain()

    def ruling(self, state: State, event: Event, error: Illegal) -> Illegal | Remark | None:
        if error.code in DRAWN_OUT_OF_SIGHT:
            return Remark(error.message)
        if isinstance(event, events.Target) and event.cell not in state.plants[event.plant].targets():
            return error
        return None if error.code in UNSEEN or (error.code in ("over", "closed") and not state.owners_known) else error

    def notices(self, state: State, scene: Scene) -> Iterator[Question | Remark]:
        if scene.grids_read > len(state.plants):
            yield Remark(notices.MorePlantsThanPlayers(scene.grids_read, len(state.plants)))
        plots = [plot for plot in sorted(state.unnamed) if scene.marks(p for p in scene.table if p[1] == plot)]
        if state.owners_known or not plots:
            return
        plant, marks = state.plots.index(plots[0]), scene.marks(place for place in scene.table if place[1] == plots[0])
        names = [
            (player, name) for player, name in enumerate(state.setup.players) if state.plots[player] in state.unnamed
        ]
        answers = tuple(playing(shared.Name(name), events.Owner(plant, player)) for player, name in names)
        text = notices.WhosePlant(len(state.plots) - len(names) + 1, len(state.plots) - 1)
        yield Question(text, answers, marks, reported=False)

    def stakes(self, state: State) -> Hashable:
        attack = state.night.attack if state.night else None
        return tuple(rules.scores(state)), state.turn, attack and (attack.target, attack.hit, bool(attack.thrown))

    def grids(self, state: State) -> Sequence[int]:
        return state.plots

    def table(self, state: State, scene: Scene, read: Json, sure: bool) -> Json:
        return read if sure else {"plants": [plant.to_json() for plant in state.plants], "dice": read.get("dice", [])}


def _place(state: State, owner: int, cell: Cell) -> Place:
    return TILE, state.plots[owner], *cell


def _spot(state: State, place: Place) -> tuple[int, Cell]:
    return state.plots.index(place[1]), (place[2], place[3])


def _plants(state: State, look: Look) -> list[Plant]:
    return [Plant({p[2:]: from_label(str(label)) for p, label in look.items() if p[1] == plot}) for plot in state.plots]


def _fix(owner: int, cell: Cell, tile: Tile | None) -> events.FixTile:
    return events.FixTile(owner, *cell, tile.kind, tile.buds) if tile else events.FixTile(owner, *cell)


def _leaving(state: State, scene: Scene) -> Moves:
    attack = state.night.attack if state.night else None
    gone = [(p, *spot) for p in scene.changed if (spot := _spot(state, p))[1] in state.plants[spot[0]].tiles]
    for place, owner, cell in gone[: 2 * TRIED_AT_ONCE]:
        needs = state.plants[owner].targets(state.joined_only).get(cell)
        idle = scene.new(THROW) or (scene.lying(THROW) if _was_idle(state, scene) else [])
        hits = [throw for throw in idle if needs and max(throw.value) >= needs]
        if attack and attack.target == (owner, cell) and attack.hit:
            yield Move((events.Prune(),), (place,), cost=EXPECTED)
        elif attack and attack.target == (owner, cell) and not attack.thrown:
            yield Move((events.Prune(),), (place,), cost=RARE, remark=Remark(notices.DiceUnseen()))
        elif not state.night and cell in state.todays(owner):
            yield Move((events.Lift(owner, *cell),), (place,), cost=RARE + UNUSUAL if hits else EXPECTED)
        for throw in hits:
            if not (attack and attack.target == (owner, cell)):
                unmarked = (events.Target(owner, *cell), events.Roll(throw.value), events.Prune())
                yield Move(
                    unmarked, (place,), (throw.place, throw.value), cost=RARE, remark=Remark(notices.MarkerUnseen())
                )
    if state.night and gone and not (attack and attack.hit):
        meals = tuple(_place(state, *spot) for spot, _ in rules.apply(state, events.Dawn(force=True)).eaten)
        if sum(place in scene.changed for place in meals) > 1:
            yield Move((events.Dawn(),), tuple(place for place in meals if place in scene.changed), cost=UNUSUAL)


def _was_idle(state: State, scene: Scene) -> bool:
    """Whether the dice that lie there were thrown at nothing."""
    return not any(state.last_roll and state.last_roll.dice == throw.value for throw in scene.lying(THROW))


def _growing(state: State, scene: Scene) -> Moves:
    come = [(place, *_spot(state, place), from_label(label)) for place, label in scene.changed.items() if label]
    come = [_as_it_joins(state, scene, *one) for one in come if one[2] not in state.plants[one[1]].tiles]
    ready = [one for one in come if state.plants[one[1]].takes(one[2], one[3])]
    stuck_on = [one for one in come if not state.plants[one[1]].body.keys().isdisjoint(neighbours(one[2]))]
    order = sorted(
        ready or stuck_on, key=lambda one: (day.LAYING_ORDER.get(one[3].kind, 0), bool(scene.doubts(one[0])))
    )
    night = state.night
    for place, owner, cell, tile in order[:TRIED_AT_ONCE]:
        event, by_day = events.grow(owner, cell, tile), not night or state.is_owed(owner, tile)
        skipped = bool(night and not state.over and _attacks(state, scene) < len(state.plants) and night.waiting)
        yield Move(
            (event,) if by_day else (*_pruning(state), events.Dawn(force=True), event),
            (place,),
            player=owner if state.owners_known and not tile.is_pest else None,
            any_time=True,
            cost=EXPECTED if by_day or not skipped else RARE - USUAL,
            told=None if night or _is_new_today(state, scene, owner, tile.kind) else (),
            questions=_kind_question(scene, place, owner, cell, tile),
            remark=Remark(notices.DawnUnseen()) if skipped and night and night.ordered and not by_day else None,
        )


def _as_it_joins(state: State, scene: Scene, place: Place, owner: int, cell: Cell, tile: Tile) -> Laid:
    """The rules break the tie over a doubtful tile: it lies so that it joins, and so that the next does."""
    plant, doubts = state.plants[owner], [*map(from_label, scene.doubts(place))]
    ways = [*doubts, *(way for one in house_set() if doubts and one.kind == tile.kind for way in one.turns())]
    beside = [(p[2:], from_label(str(label))) for p, label in scene.changed.items() if label and p[1] == place[1]]

    def joining(way: Tile) -> int:
        return sum(plant.with_tile(cell, way).takes(*other) for other in beside)

    return place, owner, cell, max((w for w in dict.fromkeys(ways) if plant.takes(cell, w)), key=joining, default=tile)


def _pruning(state: State) -> tuple[Event, ...]:
    """A tile that was hit leaves the game, though it may lie there a little longer."""
    return (events.Prune(),) if state.night and state.night.attack and state.night.attack.hit else ()


def _is_new_today(state: State, scene: Scene, owner: int, kind: str) -> bool:
    """A tile that is only moved within the day is not."""
    today = [step.after for step in scene.steps if step.after.round == state.round and not step.after.night]
    counts = [sum(tile.kind == kind for tile in then.todays(owner).values()) for then in (*today, state)]
    return counts[-1] == max(counts)


def _kind_question(scene: Scene, place: Place, owner: int, cell: Cell, tile: Tile) -> tuple[Question, ...]:
    rival = next(map(from_label, scene.doubts(place)[1:]), tile)
    if rival.kind in (tile.kind, "base"):
        return ()
    answers = tuple(
        playing(shared.Label(one.name), _fix(owner, cell, Tile(one.kind, tile.buds))) for one in (tile, rival)
    )
    return (Question(notices.WhichKind(tile.name, rival.name), answers, scene.marks([place]), lasting=True),)


def _aims(state: State, marker: Thing) -> Moves:
    attack = state.night.attack if state.night else None
    for place in marker.values:
        (owner, cell), uses = _spot(state, place), (marker.place, place)
        if attack and attack.target == (owner, cell) and (attack.hit or not attack.thrown):
            yield Move((), uses=uses, cost=0)  # it was only nudged, or a tap has named it already
        elif cell in state.plants[owner].tiles:
            dusk = state if state.night else rules.apply(state, events.Nightfall(force=True))
            tied = {at: state.setup.players[at] for at in (dusk.night.tied if dusk.night else ()) if at != owner}
            for player in tied or (None,):  # those who are tied to go first are as likely as each other
                aim = (*_pruning(state), events.Target(owner, *cell, player))
                attacker = player if tied or (attack and attack.begun) else dusk.turn
                choice = None if player is None else (WhoIsYoungest((*tied.values(),)), shared.Name(tied[player]))
                cost = USUAL + UNUSUAL * len(_pruning(state))  # a tile that stays was perhaps not hit
                yield Move(aim, (place,), uses, attacker, cost=cost, retractable=not state.night, choice=choice)


def _rolls(state: State, scene: Scene, throw: Thing) -> Moves:
    attack = state.night.attack if state.night and not state.over else None
    markers = [_spot(state, place) for marker in scene.lying(MARKER) for place in marker.values]
    if attack and attack.target and not (attack.thrown and (attack.dice_left == 0 or attack.target not in markers)):
        outcomes = {max(dice) >= attack.needs for dice in throw.values} if throw.doubted else set()
        answers = tuple(instead(shared.Faces(dice), events.Roll(dice)) for dice in sorted(throw.values))
        question = Question(notices.WhatDieShows(), answers, scene.marks([throw.place]))
        for dice in throw.values[:2]:
            yield Move((events.Roll(dice),), uses=(throw.place, dice), questions=(question,) * (len(outcomes) > 1))
    elif (spot := state.last_roll and state.last_roll.attack.target) and spot in markers and attack:
        owner, cell = spot  # the next attacker has left the marker where it lay
        aim = (events.Target(owner, *cell), events.Roll(throw.value))
        yield Move(aim, uses=(throw.place, throw.value), cost=UNUSUAL)


def _attacks(state: State, scene: Scene) -> int:
    """Of tonight's targets, those that were rolled at or pruned."""
    tonight = [event for step in scene.steps if step.after.round == state.round for event in step.events]
    aims = [isinstance(e, events.Target) for e in tonight if isinstance(e, events.Target | events.Roll | events.Prune)]
    return sum(first and not second for first, second in pairwise(aims))


def _night_is_over(state: State, scene: Scene) -> bool:
    """With nobody's attack checked, it is when there have been as many attacks as players."""
    night = state.night
    if night is None or night.ordered or night.prizes or state.over or state.aims_each_die:
        return False
    if night.attack and (night.attack.hit or not night.attack.thrown or scene.lying(MARKER)):
        return False
    # A caterpillar's meal shows the morning by itself.
    return _attacks(state, scene) >= len(state.plants) and not rules.apply(state, events.Dawn()).eaten
