"""What the robot asks for in a game of Grow Fairy Kingdoms. People throw its dice."""

from companion.games.common import messages as shared
from companion.games.fairy import rules
from companion.games.fairy.hints import mark
from companion.games.fairy.messages import wishes
from companion.games.fairy.rules.events import Grow, Target
from companion.games.fairy.rules.plant import Tile
from companion.games.fairy.rules.state import TILES_A_DAY, State
from companion.games.fairy.strategy import ADVISER, dice_of, ways_to_lay
from companion.games.fairy.view.places import where
from companion.games.fairy.view.words import name_tile
from companion.games.interface.robots import Mind, Request, request_to_draw
from companion.games.interface.search import AT_RANDOM

GIFTS = ("stem", "leaf", "thorn")  # what it gives away soonest


def request(state: State, mind: Mind[Tile]) -> Request | None:
    if state.over:
        return None
    if state.night is None and (chore := _dealing(state, mind)):
        return chore
    match ADVISER.choice(state, mind.seat, mind.hand, mind.level, mind.rng):
        case (Grow() as event,):
            tile = Tile(event.kind, event.buds)
            lay = wishes.LayMyPest if tile.is_pest else wishes.LayMyTile
            return Request(
                lay(tile.name, where(state, event.plant, event.cell, tile, mind.seat)),
                (event,),
                (mark(event, "lay", art=tile.label),),
                tile.label,
            )
        case (Target() as event,):
            words = wishes.IAttack(name_tile(state, (event.plant, event.cell)), dice_of(state, mind.seat))
            return Request(words, (event,), (mark(event, "target"),))
    if state.night:
        return None
    if mind.hand:
        spare = mind.hand[0]
        return Request(wishes.FitsNowhere(spare.name), piece=spare.label, parts_with=spare)
    return Request(wishes.HaveGrown())


def _dealing(state: State, mind: Mind[Tile]) -> Request | None:
    """Drawing, passing a tile on, and drawing again for each pest."""
    passed = f"passed {state.round}"
    if passed not in mind.done and not state.todays(mind.seat):
        if wish := request_to_draw(mind, TILES_A_DAY, shared.DrawTilesForMe):
            return wish
        if mind.hand:
            gift, player = _gift(state, mind)
            words = wishes.PassMyTile(gift.name, state.setup.players[player])
            return Request(words, piece=gift.label, chore=passed, parts_with=gift, to=player)
    for number, pest in enumerate(tile for tile in mind.hand if tile.is_pest):
        if (chore := f"drawn {state.round} {number}") not in mind.done:
            return Request(wishes.DrawForPest(pest.name), wants=1, chore=chore)
    return None


def _gift(state: State, mind: Mind[Tile]) -> tuple[Tile, int]:
    """The tile that it needs least, for the player who is farthest behind."""
    rivals = [player for player in range(len(state.plants)) if player != mind.seat]
    mind.rng.shuffle(rivals)
    if mind.level == AT_RANDOM:
        return mind.rng.choice(mind.hand), rivals[0]

    def use(tile: Tile) -> tuple[int, ...]:
        branches = len(tile.buds) > 2 and len(state.plants[mind.seat].open_buds) < 2
        rank = GIFTS.index(tile.kind) if tile.kind in GIFTS else len(GIFTS)
        return bool(ways_to_lay(state, mind.seat, tile)), max(rank, 2 * branches)

    return min(mind.hand, key=use), min(rivals, key=rules.scores(state).__getitem__)
