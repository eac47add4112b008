"""A first game of Grow Fairy Kingdoms, one instruction at a time."""

from collections.abc import Iterable, Iterator

from companion.games.fairy.messages import teaching
from companion.games.fairy.rules.state import LAST_QUIET_ROUND, TILES_A_DAY, Night, Place, State
from companion.games.fairy.view import HOW_TO_PLAY
from companion.games.grid import step
from companion.games.interface.hints import GridMark, Instruction, MarkRole, rules_in_turn


def instructions(state: State) -> list[Instruction]:
    if state.over:
        return []
    return [*(_by_night(state, state.night) if state.night else _by_day(state)), *rules_in_turn(HOW_TO_PLAY)]


def _by_day(state: State) -> Iterator[Instruction]:
    plants, today = list(enumerate(state.plants)), state.todays_tiles
    buds = _marked(((at, step(*bud)) for at, plant in plants for bud in plant.open_buds), "lay")
    if not today and state.round == 1:
        yield Instruction("grow", teaching.FirstDay(), buds, rules=(0,))
    elif not today and state.round > LAST_QUIET_ROUND:
        yield Instruction("pests", teaching.PestsJoin(), rules=(5,))
    elif not today:
        goal = int(state.setup.options["goal"])
        yield Instruction("dawn", teaching.NewDay(goal), buds)
    if today:
        words = teaching.JoinTheRest()
        yield Instruction("more", words, buds)
    if flowers := [(at, cell) for at, plant in plants for cell, tile in plant.tiles.items() if tile.kind == "flower"]:
        yield Instruction("flower", teaching.FlowerScores(), _marked(flowers, "look"))
    if branches := [(at, cell) for at, plant in plants for branch in plant.victory_branches for cell in branch]:
        yield Instruction("branch", teaching.BranchScores(), _marked(branches, "look"))
    if len(today) >= TILES_A_DAY * len(plants) - 1:
        yield Instruction("night", teaching.NightComes(), _marked(state.targets(None), "target"))


def _by_night(state: State, night: Night) -> Iterator[Instruction]:
    attack = night.attack
    if night.prizes:
        yield Instruction("prize", teaching.GoldenPrize())
    if attack is None or attack.target is None:
        words = teaching.EveryoneAttacks()
        yield Instruction("target", words, _marked(state.targets(state.turn), "target"), rules=(2,))
        return
    marks = _marked([attack.target], "target")
    if attack.hit:
        yield Instruction("prune", teaching.TakeItOff(), marks)
    elif attack.needs > 4:
        yield Instruction("shield", teaching.LeafShields(attack.needs), marks)
    else:
        throw = teaching.ThrowDice(attack.dice_left) if attack.dice_left else teaching.ThrowYourDice()
        yield Instruction("roll", throw, marks)


def _marked(places: Iterable[Place], role: MarkRole) -> tuple[GridMark, ...]:
    return tuple(GridMark(cell, role, plant=plant) for plant, cell in places)
