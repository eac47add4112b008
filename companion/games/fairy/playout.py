"""A whole game of Grow Fairy Kingdoms with the house set, by players who choose at random."""

from collections.abc import Callable
from random import Random

from companion.games.engine import Setup
from companion.games.fairy import rules
from companion.games.fairy.rules.day import LAYING_ORDER
from companion.games.fairy.rules.events import Event, Nightfall, Roll, grow
from companion.games.fairy.rules.plant import GOLDEN, Tile, house_set
from companion.games.fairy.rules.state import LAST_QUIET_ROUND, TILES_A_DAY, Night
from companion.games.grid import Cell


def play(setup: Setup, rng: Random, has_room: Callable[[Cell], bool] = lambda cell: True) -> list[Event]:
    """`has_room` keeps plants within their part of a table. A tile that has no room goes back to the pile."""
    table = _Table(setup, rng, has_room)
    while not table.state.over:
        table.day()
        while table.state.night and not table.state.over:
            table.night_step(table.state.night)
    return table.events


class _Table:
    def __init__(self, setup: Setup, rng: Random, has_room: Callable[[Cell], bool]) -> None:
        self.state, self.events = rules.start(setup), list[Event]()
        self._rng, self._has_room = rng, has_room
        self._players = range(len(setup.players))

    def day(self) -> None:
        pile, hands = self._shuffled_pile(), [list[Tile]() for _ in self._players]
        for dealt in range(min(len(pile), TILES_A_DAY * len(hands))):
            hands[dealt % len(hands)].append(pile.pop())
        for giver, gift in [(giver, hand.pop()) for giver, hand in enumerate(hands) if hand]:
            hands[self._rng.choice(self._rivals(giver))].append(gift)
        pests = [(player, tile) for player, hand in enumerate(hands) for tile in hand if tile.is_pest]
        spare = [tile for tile in pile if not tile.is_pest]
        for player, _ in pests[: len(spare)]:
            hands[player].append(spare.pop())
        for player, hand in enumerate(hands):
            for tile in hand:
                if not tile.is_pest:
                    self._lay(player, tile)
        for player, pest in sorted(pests, key=lambda held: LAYING_ORDER[held[1].kind]):
            self._lay(self._rng.choice(self._rivals(player)), pest)
        self._make(Nightfall())

    def night_step(self, night: Night) -> None:
        attack = night.attack
        if night.prizes:
            owner, prize = night.prizes[0]
            assert owner is not None
            self._lay(owner, prize, anywhere=True)
        elif attack and attack.target and not attack.hit:
            dice = 1 if self.state.aims_each_die else attack.dice_left or 0
            self._make(Roll(tuple(self._rng.randint(1, 6) for _ in range(dice))))
        else:
            self._make(self._rng.choice(rules.legal_events(self.state)))

    def _shuffled_pile(self) -> list[Tile]:
        """The house set without what lies on the table. Which tiles left the game is not kept, only how many."""
        early = self.state.round <= LAST_QUIET_ROUND
        pile = [tile for tile in house_set() if not (early and (tile.is_pest or tile.kind in GOLDEN))]
        for laid in (tile for plant in self.state.plants for tile in plant.tiles.values() if tile.kind != "base"):
            pile.remove(next(tile for tile in pile if tile in laid.turns()))
        self._rng.shuffle(pile)
        return pile[self.state.out_of_game :]

    def _lay(self, owner: int, tile: Tile, anywhere: bool = False) -> None:
        plant = self.state.plants[owner]
        places = plant.places_for(tile)
        roomy = [(cell, way) for cell, way in places if self._has_room(cell)]
        self._rng.shuffle(roomy)
        good = (place for place in roomy if tile.is_pest or plant.with_tile(*place).open_buds)
        if place := next(good, places[0] if anywhere else None):
            self._make(grow(owner, *place))

    def _rivals(self, player: int) -> list[int]:
        return [other for other in self._players if other != player]

    def _make(self, event: Event) -> None:
        self.state = rules.apply(self.state, event)
        self.events.append(event)
