"""The house set, to print."""

from companion.games.fyra import artwork
from companion.games.fyra.messages import teaching
from companion.games.fyra.rules.pile import COLOURS, house_set
from companion.staging.kit import Batch, Kit


def kit() -> Kit:
    tiles = [("-".join(corners), artwork.tile(corners)) for corners in house_set()]
    teams = [(f"team:{colour}", artwork.team_tile(colour)) for colour in COLOURS]
    return Kit("Fyra", teaching.KitAdvice(), [Batch(tiles), Batch(teams, gap=1.5)])
