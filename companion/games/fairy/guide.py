"""A first game of Grow Fairy Kingdoms, one instruction at a time."""

from collections.abc import Iterable, Iterator

from companion.games.common.wording import some
from companion.games.engine import Json
from companion.games.fairy.rules.state import LAST_QUIET_ROUND, TILES_A_DAY, Night, Place, State
from companion.games.grid import step
from companion.games.interface.hints import Instruction


def instructions(state: State) -> list[Instruction]:
    return [] if state.over else list(_by_night(state, state.night) if state.night else _by_day(state))


def _by_day(state: State) -> Iterator[Instruction]:
    plants, today = list(enumerate(state.plants)), state.todays_tiles
    buds = _marked(((at, step(*bud)) for at, plant in plants for bud in plant.open_buds), "lay")
    if not today and state.round == 1:
        deal = "Each lay a base in front of you. Draw three tiles, and pass one to anyone you like."
        yield Instruction("grow", f"{deal} Then join a tile to your base, so that the stalks meet.", buds)
    elif not today and state.round > LAST_QUIET_ROUND:
        pests = "A pest goes on a rival's bud, and you draw again. Rot blocks the bud, and a caterpillar eats its tile."
        yield Instruction("pests", f"Shuffle in the pests and golden tiles. {pests} Golden tiles count double.")
    elif not today:
        goal = state.setup.options["goal"]
        yield Instruction(
            "dawn", f"A new day: draw, pass and grow again. Whoever has {goal} points at a dawn wins.", buds
        )
    if today:
        words = "Join the rest of your tiles. You may move today's tiles until night, but leave a bud open."
        yield Instruction("more", words, buds)
    if flowers := [(at, cell) for at, plant in plants for cell, tile in plant.tiles.items() if tile.kind == "flower"]:
        yield Instruction("flower", "A flower is a point. Keep growing.", _marked(flowers, "look"))
    if branches := [(at, cell) for at, plant in plants for branch in plant.victory_branches for cell in branch]:
        yield Instruction("branch", "Three tiles in a row, at a branch's end, are a point.", _marked(branches, "look"))
    if len(today) >= TILES_A_DAY * len(plants) - 1:
        words = "When all have grown, night falls. Whoever has fewest thorns, or is youngest, attacks first."
        marking = "Touch the end of a rival's branch with a face-down tile."
        yield Instruction("night", f"{words} {marking}", _marked(state.targets(None), "target"))


def _by_night(state: State, night: Night) -> Iterator[Instruction]:
    attack = night.attack
    if night.prizes:
        yield Instruction("prize", "A golden tile that you prune is yours. Join it to your own plant.")
    if attack is None or attack.target is None:
        words = "Everyone attacks once, fewest thorns first. Touch the end of a rival's branch with a face-down tile."
        yield Instruction("target", words, _marked(state.targets(state.turn), "target"))
        return
    marks = _marked([attack.target], "target")
    if attack.hit:
        yield Instruction("prune", "That prunes it. Take the tile off, and put it back in the pile.", marks)
    elif attack.needs > 4:
        yield Instruction("shield", f"A leaf shields this tile, so it takes a {attack.needs} or more. Throw!", marks)
    else:
        dice = some(attack.dice_left, "die", "dice") if attack.dice_left else "your dice"
        yield Instruction("roll", f"Throw {dice}: one for each thorn, and the base is one. A 4 or more prunes.", marks)


def _marked(places: Iterable[Place], role: str) -> tuple[Json, ...]:
    return tuple({"plant": plant, "place": list(cell), "role": role} for plant, cell in places)
