"""What the whole table knows in a game of Matchstix."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.engine import Setup
from companion.games.matchstix.rules.layout import Action, Layout, Pattern


@dataclass(frozen=True)
class Acted:
    player: int
    action: Action
    paid: bool = False

    @property
    def kind(self) -> str:
        return self.action.kind


@dataclass(frozen=True)
class Claimed:
    player: int
    card: Pattern
    matches: bool
    points: int | None = None  # None until somebody says


@dataclass(frozen=True)
class State:
    setup: Setup
    layout: Layout
    hands: tuple[int, ...]
    fresh: tuple[int, ...]  # of each hand, the cards drawn since the last action, which can't score yet
    pile: int
    corrections: tuple[int, ...]
    known: Mapping[Pattern, int]  # the points of the cards met so far, in this game or an earlier one
    turn: int = 0
    actions: int = 0  # made so far in this turn
    previous: Layout | None = None  # before the last action
    scored: tuple[Claimed, ...] = ()
    settled: int = 0  # of those, how many were scored before the last action
    paid: int = 0
    paid_out: bool = False  # the last action paid the last card, and so may still score
    open_cards: tuple[Pattern, ...] = ()  # solo: those of the four that have been seen
    turns_left: int | None = None  # counted once the last card is drawn, the turn in progress included
    last: Acted | Claimed | None = None
    finished: bool = False
    turned: int = 0  # quarter turns of the grid, as the listener has it: only the words depend on it

    @property
    def solo(self) -> bool:
        return len(self.hands) == 1

    @property
    def mirror(self) -> bool:
        return self.setup.options["mirror"] == "yes"

    @property
    def free(self) -> frozenset[str]:
        """The kinds of action that cost nothing in a solo game."""
        return frozenset(str(self.setup.options["free_actions"]).split("+"))

    @property
    def over(self) -> bool:
        return self.finished or (not self.pile if self.solo else self.turns_left == 0)

    def just_scored(self, player: int, card: Pattern) -> bool:
        return any((claim.player, claim.card) == (player, card) for claim in self.scored[self.settled :])

    @property
    def unpriced(self) -> Claimed | None:
        """A scored card whose points have to be asked."""
        return None if self.solo else next((claim for claim in self.scored if claim.points is None), None)
