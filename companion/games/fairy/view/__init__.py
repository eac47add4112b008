"""What is drawn in a game of Grow Fairy Kingdoms."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from companion.games.common.events import Finish, LeftToDraw, Many, Turn, parse
from companion.games.common.wording import button, frame, listed, sentences, some
from companion.games.engine import Json
from companion.games.fairy import rules
from companion.games.fairy.rules import events
from companion.games.fairy.rules.events import Event, read_plant
from companion.games.fairy.rules.plant import Plant, Tile, chance, read_tile, tile_json
from companion.games.fairy.rules.state import State
from companion.games.fairy.view.words import announce, describe_plant, prompt
from companion.games.grid import Cell, step

__all__ = ["HOW_TO_PLAY", "announce", "hand_after", "look", "read_hand", "view"]

HOW_TO_PLAY = (
    "Start a plant with a base. By day, draw three tiles, give one away, and join yours bud to bud. Keep a bud open.",
    "A flower is a point, and so is a branch that ends in three unforked tiles.",
    "By night, fewest thorns first, mark a rival's end and roll a die per thorn. The base is one.",
    "A 4 or more prunes. Next to a leaf it takes a 5, and a leaf takes a 6.",
    "After round 3, add the golden tiles. Flower and thorn count double. The leaf, and any tile next to it, takes a 6. "
    "Prune one, and it joins your own plant.",
    "Add the pests too: lay one on a rival's bud, and draw again. Rot blocks it. A caterpillar eats its tile next "
    "morning. Anyone may attack a pest.",
    "At dawn, 5 points wins, or the most if the pile is out. So do 12 thorns, if nobody has fewer flowers.",
)
MOST_TILES_HELD = 12  # three drawn and one from every rival make eight


def view(state: State, seat: int | None = None, hand: Sequence[Tile] = ()) -> Json:
    details = [f"{some(plant.thorns, 'thorn')}, {some(len(plant.open_buds), 'open bud')}" for plant in state.plants]
    legal = {(move.plant, move.cell): move.to_json() for move in _aims(state)}
    plants = [_plant_view(plant, state.joined_only) for plant in state.plants]
    for owner, plant in enumerate(plants):
        _add_play(plant, state, owner, legal, hand if seat in (None, owner) else [t for t in hand if t.is_pest])
    attack = _attack_view(state)
    return frame(state.setup, state.turn, rules.scores(state), rules.outcome(state), prompt(state), details) | {
        "table": {"plants": [plant.to_json() for plant in state.plants], "dice": attack["dice"] if attack else []},
        "description": sentences(*map(describe_plant, state.setup.players, state.plants)),
        "pile": state.pile,
        "plants": plants,
        "phase": "night" if state.night else "day",
        "round": state.round,
        "goal": state.setup.options["goal"],
        "owners_known": state.owners_known,
        "attack": attack,
        "last_roll": _last_roll(state),
        "prizes": [
            {"player": player, "kind": tile.kind} for player, tile in (state.night.prizes if state.night else ())
        ],
        "buttons": _buttons(state),
        "fixes": _fixes(state),
        "hand": [{"kind": tile.kind, "buds": tile.buds} for tile in hand],
    }


def look(table: Mapping[str, Any], hand: Sequence[Tile] = ()) -> Json:
    """Each target says whether the dice on the table would prune it."""
    plants = [read_plant(plant.tiles) for plant in parse(table.get("plants", []), Many[events.ShownPlant])]
    dice = parse(table.get("dice", []), list[events.Die])
    shown = [_plant_view(plant, joined_only=False) for plant in plants]
    for target in (target for plant in shown for target in plant["targets"]):
        target["prunes"] = max(dice) >= target["needs"] if dice else None
    words = sentences(*(describe_plant(f"Plant {number}", plant) for number, plant in enumerate(plants, start=1)))
    return {
        "table": {"plants": [plant.to_json() for plant in plants], "dice": dice},
        "plants": shown,
        "dice": dice,
        "description": words,
        "summary": sentences(words, f"The dice show {listed(map(str, dice))}." if dice else ""),
    }


def read_hand(hand: object) -> tuple[Tile, ...]:
    held = parse(hand, Annotated[list[Tile], Meta(max_length=MOST_TILES_HELD)])
    return tuple(read_tile(tile.kind, tile.buds) for tile in held)


def hand_after(hand: tuple[Tile, ...], seat: int, before: State, event: Event, after: State) -> tuple[Tile, ...]:
    if before.night is None and (after.night or after.round != before.round):
        return ()
    if not isinstance(event, events.Grow):
        return hand
    laid = read_tile(event.kind, event.buds)
    played = next((tile for tile in hand if laid in tile.turns() and (event.plant == seat) != laid.is_pest), None)
    return tuple(tile for tile in hand if tile is not played)


def _aims(state: State) -> list[events.Target]:
    """By day too, since marking a target is one way for night to fall."""
    if state.night is None and rules.moves(state):
        dusk = rules.apply(state, events.Nightfall())
        return _aims(dusk) if dusk.night else []
    return [move for move in rules.legal_events(state) if isinstance(move, events.Target)]


def _place(cell: Cell) -> Json:
    return {"col": cell[0], "row": cell[1]}


def _plant_view(plant: Plant, joined_only: bool) -> Json:
    shown = plant.to_json()
    for tile in shown["tiles"]:
        tile["cut_off"] = (tile["col"], tile["row"]) in plant.cut_off
    kinds = [plant.tiles[cell].kind for cell in plant.body]
    sources = [(kinds.count("flower"), "flower", "", 1), (kinds.count("golden_flower"), "golden flower", "", 2)]
    sources.append((len(plant.victory_branches), "long branch", "long branches", 1))
    return shown | {
        "points_from": [{"words": some(n, one, many), "points": n * each} for n, one, many, each in sources if n],
        "victory_branches": [[_place(cell) for cell in branch] for branch in plant.victory_branches],
        "open_buds": [
            _place(cell) | {"side": side, "faces": _place(step(cell, side))} for cell, side in plant.open_buds
        ],
        "targets": [
            tile_json(cell, plant.tiles[cell]) | {"needs": needs, "loses": plant.points - plant.pruned(cell).points}
            for cell, needs in plant.targets(joined_only).items()
        ],
    }


def _add_play(shown: Json, state: State, owner: int, legal: Mapping[Any, Json], hand: Sequence[Tile]) -> None:
    """What only a game knows of a plant: today's tiles, who may attack what, and where held tiles can go."""
    plant, night = state.plants[owner], state.night
    today = {} if night else state.todays(owner)
    dice = night.attack.dice_left if night and night.attack else None
    for tile in shown["tiles"]:
        tile["today"] = (tile["col"], tile["row"]) in today
    for target in shown["targets"]:
        target["event"] = legal.get((owner, (target["col"], target["row"])))
        target["chance"] = round(chance(target["needs"], 1 if state.aims_each_die else dice), 3) if dice else None
    growing = [tile for player, tile in night.prizes if player in (owner, None)] if night else hand
    shown["fits"] = [
        tile_json(cell, way) | {"tile": index, "event": events.grow(owner, cell, way).to_json()}
        for index, tile in enumerate(() if state.over else growing)
        for cell, way in plant.places_for(tile)
    ]
    shown["eaten"] = [tile_json(cell, tile) for (plot, cell), tile in state.eaten if plot == owner]
    shown["named"] = state.owners_known or state.plots[owner] not in state.unnamed


def _attack_view(state: State) -> Json | None:
    attack = state.night.attack if state.night and not state.over else None
    if attack is None:
        return None
    target = None
    if attack.target:
        owner, cell = attack.target
        target = {"plant": owner, "needs": attack.needs} | tile_json(cell, state.plants[owner].tiles[cell])
    to_roll = 0 if attack.hit or not target else 1 if state.aims_each_die else attack.dice_left
    return {
        "player": attack.player,
        "target": target,
        "dice": list(attack.thrown),
        "dice_left": attack.dice_left,
        "to_roll": to_roll,  # the most dice in the next throw; None when nobody knows
        "prunes": attack.hit,
    }


def _last_roll(state: State) -> Json | None:
    rolled = state.last_roll
    return {"dice": list(rolled.dice), "needs": rolled.attack.needs, "prunes": rolled.prunes} if rolled else None


def _buttons(state: State) -> list[Json]:
    night = state.night
    if state.over:
        return []
    if night is None:
        return [button("Night falls", events.Nightfall())]
    if night.tied:
        return [button(f"{state.setup.players[one]} is youngest", events.Youngest(one)) for one in night.tied]
    if night.attack and night.attack.hit:
        return [button("It's pruned", events.Prune())]
    return [] if night.ordered and night.waiting else [button("Dawn comes", events.Dawn())]


def _fixes(state: State) -> list[Json]:
    if state.over:
        return [button("Play another round", events.Dawn(force=True))]
    fixes = []
    if state.night:
        others = [player for player in range(len(state.plants)) if player != state.turn]
        fixes += [button(f"It's {state.setup.players[one]}'s attack", Turn(one)) for one in others]
        fixes.append(button("End the night", events.Dawn(force=True)))
    if state.pile:
        fixes.append(button("The pile is empty", LeftToDraw(0)))
    else:
        fixes.append(button("The pile isn't empty yet", LeftToDraw(len(state.plants))))
    return [*fixes, button("Finish the game now", Finish())]
