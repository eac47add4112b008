"""The rules of Grow Fairy Kingdoms. A `plant` is numbered like the player who owns it.

| event      | fields                                | meaning                                                     |
|------------|---------------------------------------|-------------------------------------------------------------|
| `grow`     | `plant`, `col`, `row`, `kind`, `buds` | a tile or pest is laid by day, or a golden prize by night   |
| `lift`     | `plant`, `col`, `row`                 | one of today's tiles is picked up again                     |
| `night`    |                                       | night falls; marking a target does this too                 |
| `youngest` | `player`                              | of those who are tied to go first, or else of everyone      |
| `target`   | `plant`, `col`, `row`                 | a tile is marked                                            |
| `roll`     | `dice`                                | one throw; an attack may take several                       |
| `prune`    |                                       | the target has left; the next target or dawn does this too  |
| `dawn`     |                                       | comes by itself after the last attack                       |
| `tile`     | as `grow`, or with no `kind`          | corrects one tile                                           |
| `plant`    | `plant`, `tiles`                      | corrects a whole plant                                      |
| `owner`    | `plant`, `player`                     | that plant is this player's; the two swap numbers           |

A `table` with `"unnamed": true` has guessed whose plant is whose. Until `owner` events settle that, nobody's attack is
checked, and only `dawn` ends a night.
"""

from dataclasses import replace
from typing import TypeVar

from companion.games import fields
from companion.games.engine import Event, Illegal, Json, Malformed, Option, Outcome, Setup
from companion.games.fairy.rules import day, night
from companion.games.fairy.rules.plant import Plant, read_plant, read_tile, seedling
from companion.games.fairy.rules.state import Place, State
from companion.games.fields import put
from companion.games.wording import some, won_by

Item = TypeVar("Item")

TITLE = "Grow Fairy Kingdoms"
PLAYERS = range(3, 7)
OPTIONS: tuple[Option, ...] = (
    Option("goal", "How many points win?", tuple((goal, str(goal)) for goal in (5, 6, 7, 8, 10)), up_to=99),
    Option(
        "beside",
        "Which tiles does a leaf shield?",
        (("side", "Any that share a side with it"), ("joined", "Only those joined to it")),
    ),
    Option("aim", "How are the dice aimed?", (("all", "All at one target"), ("each", "A target for each die"))),
    Option("pruned", "Where do pruned tiles go?", (("back", "Back into the pile"), ("out", "Out, for a faster game"))),
)
MOST_DICE = 40  # in one throw; every thorn in the box makes 23


def start(setup: Setup) -> State:
    players = len(setup.players)
    plants = (seedling(),) * players
    return State(setup, plants, plants, tuple(range(players)), (0,) * players)


def apply(state: State, event: Event) -> State:
    return fields.dispatch(HANDLERS, state, event)


def moves(state: State) -> list[Json]:
    """`Plant.places_for` lists where a tile that has been drawn can go."""
    if state.over:
        return []
    if state.night is None:
        return [{"event": "night"}] if can_sleep(state) else []
    attack = state.night.attack
    if state.night.tied:
        return [{"event": "youngest", "player": player} for player in state.night.tied]
    if attack and attack.hit:
        return [{"event": "prune"}]
    if state.night.ordered and (attack is None or (attack.begun and not state.aims_each_die)):
        return []
    aims = [
        {"event": "target", "plant": owner, "col": col, "row": row} for owner, (col, row) in state.targets(state.turn)
    ]
    return aims if state.night.ordered else [*aims, {"event": "dawn"}]


def can_sleep(state: State) -> bool:
    try:
        day.check_room_to_grow(state)
    except Illegal:
        return False
    return True


def scores(state: State) -> list[int]:
    return day.points(state)


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    by_points, by_thorns = day.point_victors(state), day.thorn_victors(state)
    hows = [f"with {some(max(scores(state)), 'point')}"] * bool(by_points) + ["by thorns"] * bool(by_thorns)
    return won_by(state.setup, sorted({*by_points, *by_thorns}), " and ".join(hows))


def _spot(state: State, event: Event) -> Place:
    return fields.player(event, state.setup, "plant"), fields.cell(event)


def _in_play(state: State, event: Event) -> State:
    """The family may play on after the end, which begins another day."""
    if not state.over:
        return state
    if not fields.forced(event):
        raise Illegal("The game is over.", "over")
    return replace(day.next_day(state) if state.night else state, over=False, finished=False)


def _grow(state: State, event: Event) -> State:
    (owner, cell), tile, force = _spot(state, event), read_tile(event), fields.forced(event)
    state = _in_play(state, event)
    if cell in state.plants[owner].tiles:
        raise Illegal("There is a tile there already.", "taken", [cell])
    if tile.kind == "base":
        raise Illegal("A plant has only one base.", "base", [cell])
    if state.night:
        return night.join_prize(state, owner, cell, tile, force)
    if not force:
        day.check_joins(state.plants[owner], cell, tile)
        if tile.is_pest and event.get("player") == owner:
            raise Illegal("A pest goes on somebody else's plant.", "own", [cell])
        day.check_dealt(state, tile)
    return day.with_plant(state, owner, state.plants[owner].with_tile(cell, tile))


def _lift(state: State, event: Event) -> State:
    owner, cell = _spot(state, event)
    state = _in_play(state, event)
    if cell not in state.plants[owner].tiles:
        raise Illegal("There is no tile there.", "no_tile", [cell])
    if not fields.forced(event) and (state.night or cell not in state.todays(owner)):
        raise Illegal("Only today's tiles can be moved, and only until night falls.", "rooted", [cell])
    return _corrected(state, owner, state.plants[owner].without(cell))


def _night(state: State, event: Event) -> State:
    state = _in_play(state, event)
    if state.night:
        raise Illegal("It is night already.", "night")
    if not fields.forced(event):
        day.check_room_to_grow(state)
    return night.fall(state)


def _pruned_by_now(state: State) -> State:
    attack = state.night.attack if state.night else None
    return night.prune(state, force=False) if attack and attack.hit else state


def _target(state: State, event: Event) -> State:
    spot = _spot(state, event)
    player = None if event.get("player") is None else fields.player(event, state.setup)
    state = _in_play(_pruned_by_now(_in_play(state, event)), event)
    if state.night is None:
        state = _night(state, event)
    if state.night is None or state.over:
        raise Illegal("Nothing can be attacked tonight.", "target", [spot[1]])
    return night.aim(state, spot, player, fields.forced(event))


def _roll(state: State, event: Event) -> State:
    dice = tuple(fields.as_whole(die, "dice", 1, 6) for die in fields.items(event, "dice", 1, MOST_DICE))
    return night.roll(_in_play(state, event), dice, fields.forced(event))


def _dawn(state: State, event: Event) -> State:
    if state.over:
        return _in_play(state, event)
    night.tonight(state)
    state = _pruned_by_now(state)
    if state.night is None or state.over:
        return state
    if state.night.ordered and state.night.waiting and not fields.forced(event):
        raise Illegal("Not everyone has attacked yet.", "attacks_left")
    return day.dawn(state)


def _youngest(state: State, event: Event) -> State:
    player = fields.player(event, state.setup)
    tied = state.night.tied if state.night else ()
    older = set(tied if player in tied else range(len(state.plants))) - {player}
    younger = state.younger - {(other, player) for other in older} | {(player, other) for other in older}
    state = replace(state, younger=younger)
    undecided = state.night and state.night.ordered and state.night.last_roller is None and not state.over
    return night.call_next(state) if undecided else state


def _turn(state: State, event: Event) -> State:
    player = fields.player(event, state.setup)
    if state.over:
        raise Illegal("The game is over.", "over")
    return night.give_turn(state, player)


def _corrected(state: State, owner: int, plant: Plant, old: bool = False) -> State:
    """With `old`, a tile that is new to the state is taken to have lain there since before today."""
    today = state.todays(owner)
    morning = {
        cell: tile
        for cell, tile in plant.tiles.items()
        if cell in state.morning[owner].tiles or (old and cell not in today)
    }
    state = replace(day.with_plant(state, owner, plant), morning=put(state.morning, owner, Plant(morning)))
    return _judged_again(night.after_correction(state))


def _judged_again(state: State) -> State:
    """A victory that a correction has undone lets the game go on."""
    if state.over and not day.point_victors(state) and not day.thorn_victors(state):
        return day.next_day(state)
    return state


def _tile(state: State, event: Event) -> State:
    owner, cell = _spot(state, event)
    plant = state.plants[owner].without(cell)
    if event.get("kind") is None:
        return _corrected(state, owner, plant)
    tile = read_tile(event)
    if tile.kind == "base":  # it was somewhere else, not a second one
        plant = plant.without(*(other for other, there in plant.tiles.items() if there.kind == "base"))
    return _corrected(state, owner, plant.with_tile(cell, tile), old=True)


def _table(state: State, event: Event) -> State:
    """Plants that the table leaves out stay as they were."""
    seen = tuple(read_plant(plant) for plant in fields.items(event, "plants"))
    if len(seen) > len(state.plants):
        raise Malformed(f"There are {len(seen)} plants, but only {len(state.plants)} players.")
    plants = seen + state.plants[len(seen) :]
    unnamed = frozenset(state.plots) if fields.flag(event, "unnamed") else state.unnamed
    state = replace(state, plants=plants, morning=plants, unnamed=unnamed, eaten=())
    return _judged_again(night.after_correction(state))


def _owner(state: State, event: Event) -> State:
    was, now = fields.player(event, state.setup, "plant"), fields.player(event, state.setup)

    def swapped(values: tuple[Item, ...]) -> tuple[Item, ...]:
        return put(put(values, was, values[now]), now, values[was])

    def moved(spot: Place) -> Place:
        return {was: now, now: was}.get(spot[0], spot[0]), spot[1]

    state = replace(
        state,
        plants=swapped(state.plants),
        morning=swapped(state.morning),
        plots=swapped(state.plots),
        corrections=swapped(state.corrections),
        unnamed=state.unnamed - {state.plots[was]},
        eaten=tuple((moved(spot), tile) for spot, tile in state.eaten),
    )
    if state.night is None:
        return state
    attack = state.night.attack
    if attack and attack.target:
        attack = replace(attack, target=moved(attack.target))
    won = frozenset(map(moved, state.night.won))
    return night.after_correction(night.change(state, attack=attack, thorns=swapped(state.night.thorns), won=won))


def _score(state: State, event: Event) -> State:
    player = fields.player(event, state.setup)
    correction = fields.score(event) - state.plants[player].points
    return _judged_again(replace(state, corrections=put(state.corrections, player, correction)))


def _pile(state: State, event: Event) -> State:
    left = fields.count(event)
    correction = state.pile_correction + left - state.pile_or_shortfall
    return _judged_again(replace(state, pile_correction=correction, ran_short=left == 0))


HANDLERS: fields.Handlers[State] = {
    "grow": _grow,
    "lift": _lift,
    "night": _night,
    "youngest": _youngest,
    "target": _target,
    "roll": _roll,
    "prune": lambda state, event: night.prune(_in_play(state, event), fields.forced(event)),
    "dawn": _dawn,
    "tile": _tile,
    "plant": lambda state, event: _corrected(state, fields.player(event, state.setup, "plant"), read_plant(event)),
    "owner": _owner,
    "table": _table,
    "turn": _turn,
    "score": _score,
    "pile": _pile,
    "finish": lambda state, event: replace(state, over=True, finished=True),
}
