"""What the whole table knows in a game of Grow Fairy Kingdoms. Plant `n` belongs to player `n`."""

from dataclasses import dataclass

from companion.games.engine import Setup
from companion.games.fairy.rules.plant import Plant, Tile
from companion.games.grid import Cell

PLAY_TILES = 92
LATE_TILES = 10  # pests and golden tiles, by the house set's count
LAST_QUIET_ROUND = 3  # they enter the pile after it
TILES_A_DAY = 3  # for each player

Place = tuple[int, Cell]  # a plant, and a place on its grid
Prize = tuple[int | None, Tile]  # a golden tile, and who won it if that is known


@dataclass(frozen=True)
class Attack:
    player: int | None  # None while nobody has said whose plant is whose
    dice_left: int | None
    target: Place | None = None
    needs: int = 0
    thrown: tuple[int, ...] = ()  # at this target
    begun: bool = False  # a die has been rolled

    @property
    def hit(self) -> bool:
        return any(die >= self.needs for die in self.thrown)


@dataclass(frozen=True)
class Night:
    thorns: tuple[int, ...]  # as counted at nightfall
    waiting: tuple[int, ...]  # have yet to finish their attack
    ordered: bool  # whether attackers are known, and so kept in order
    attack: Attack | None = None
    tied: tuple[int, ...] = ()  # the youngest of these goes first, and nobody has said who that is
    last_roller: int | None = None
    skipped: tuple[int, ...] = ()  # had nothing to attack
    prizes: tuple[Prize, ...] = ()  # golden tiles that were won and are not yet joined
    won: frozenset[Place] = frozenset()  # where those that are joined lie


@dataclass(frozen=True)
class Rolled:
    attack: Attack  # just after the throw
    dice: tuple[int, ...]
    tile: Tile

    @property
    def prunes(self) -> bool:
        return any(die >= self.attack.needs for die in self.dice)


@dataclass(frozen=True)
class State:
    setup: Setup
    plants: tuple[Plant, ...]
    morning: tuple[Plant, ...]  # before today's tiles, which can still be rearranged
    plots: tuple[int, ...]  # a number that stays with each plant when it turns out to be somebody else's
    corrections: tuple[int, ...]
    round: int = 1
    night: Night | None = None
    unnamed: frozenset[int] = frozenset()  # plots whose owner is only a guess
    younger: frozenset[tuple[int, int]] = frozenset()  # pairs of players: the first is the younger
    eaten: tuple[tuple[Place, Tile], ...] = ()  # this morning, the caterpillars themselves included
    last_roll: Rolled | None = None
    owed: tuple[Prize, ...] = ()  # the night went on without them, and they may be joined at any time
    out_of_game: int = 0
    pile_correction: int = 0
    ran_short: bool = False  # so this round is the last
    over: bool = False
    finished: bool = False  # by the family's word

    @property
    def turn(self) -> int | None:
        return self.night.attack.player if self.night and self.night.attack else None

    @property
    def joined_only(self) -> bool:
        return self.setup.options["beside"] == "joined"

    @property
    def aims_each_die(self) -> bool:
        return self.setup.options["aim"] == "each"

    @property
    def owners_known(self) -> bool:
        return len(self.unnamed) < 2

    @property
    def still_owed(self) -> tuple[Prize, ...]:
        def is_joined(winner: int | None, prize: Tile) -> bool:
            plants = self.plants if winner is None else [self.plants[winner]]
            return any(tile.kind == prize.kind for plant in plants for tile in plant.tiles.values())

        return tuple(prize for prize in self.owed if not is_joined(*prize))

    @property
    def prizes(self) -> tuple[Prize, ...]:
        """All that are yet to be joined."""
        return (*(self.night.prizes if self.night else ()), *self.still_owed)

    def is_owed(self, player: int, tile: Tile) -> bool:
        return any(winner in (player, None) and prize.kind == tile.kind for winner, prize in self.prizes)

    def todays(self, plant: int) -> dict[Cell, Tile]:
        return {cell: tile for cell, tile in self.plants[plant].tiles.items() if cell not in self.morning[plant].tiles}

    @property
    def todays_tiles(self) -> list[Tile]:
        return [tile for plant in range(len(self.plants)) for tile in self.todays(plant).values()]

    @property
    def pile(self) -> int:
        return max(0, self.pile_or_shortfall)

    @property
    def pile_or_shortfall(self) -> int:
        """Whatever is not on the table, in a hand or out of the game. Negative when the day's deal ran short."""
        if self.night:
            return self.stock(self.plants) - len(self.night.prizes)
        drawn_for_pests = sum(tile.is_pest for tile in self.todays_tiles)
        return self.stock(self.morning) - TILES_A_DAY * len(self.plants) - drawn_for_pests

    def stock(self, plants: tuple[Plant, ...]) -> int:
        laid = sum(tile.kind != "base" for plant in plants for tile in plant.tiles.values())
        held_back = LATE_TILES if self.round <= LAST_QUIET_ROUND else 0
        return PLAY_TILES - held_back - laid - self.out_of_game + self.pile_correction

    def targets(self, attacker: int | None) -> dict[Place, int]:
        """Each with the roll that it needs."""
        return {
            (owner, cell): needs
            for owner, plant in enumerate(self.plants)
            for cell, needs in plant.targets(self.joined_only).items()
            if owner != attacker or plant.tiles[cell].is_pest
        }
