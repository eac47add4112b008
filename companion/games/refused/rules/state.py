"""What the whole table knows in a game of Re-Fused."""

from dataclasses import dataclass
from typing import Literal

from companion.games.engine import Setup
from companion.games.refused.rules.cards import Card, by_picture, missing
from companion.games.refused.rules.deck import IMAGE_LABELS

GOAL = 15


@dataclass(frozen=True)
class Collected:
    player: int
    picture: str  # empty when only its size was told
    size: int
    double: bool  # it came straight from the hand

    @property
    def points(self) -> int:
        return self.size * (2 if self.double else 1)


@dataclass(frozen=True)
class Refuse:
    """A `refuse` card on the table. It is `due` to be picked up during the next turn of whoever put it there."""

    by: int
    owner: int
    picture: str
    status: Literal["locking", "due", "forgotten"] = "locking"


@dataclass(frozen=True)
class State:
    setup: Setup
    areas: tuple[frozenset[Card], ...]
    hands: tuple[int, ...]
    draw_pile: int
    corrections: tuple[int, ...]
    discards: int = 0
    turn: int = 0
    drawn: bool = False  # the player on turn has filled their hand
    laid_now: frozenset[Card] = frozenset()  # from the hand, in this turn
    refuses: tuple[Refuse, ...] = ()
    collected: tuple[Collected, ...] = ()
    finished: bool = False

    @property
    def scores(self) -> list[int]:
        return [
            correction
            + self.setup.seat(player).head_start
            + sum(won.points for won in self.collected if won.player == player)
            for player, correction in enumerate(self.corrections)
        ]

    @property
    def over(self) -> bool:
        none_left = sum(won.size for won in self.collected) >= len(IMAGE_LABELS)
        return self.finished or none_left or max(self.scores) >= GOAL

    @property
    def reminds(self) -> bool:
        return self.setup.options["remind"] == "yes"

    def holder(self, card: Card) -> int | None:
        return next((player for player, area in enumerate(self.areas) if card in area), None)

    def pictures(self, player: int) -> dict[str, list[Card]]:
        return by_picture(self.areas[player])

    def complete(self, player: int) -> list[str]:
        """The pictures that can be collected."""
        pictures = self.pictures(player).items()
        return [picture for picture, cards in pictures if not missing(cards) and not self.was_collected(picture)]

    def was_collected(self, picture: str) -> bool:
        return bool(picture) and any(won.picture == picture for won in self.collected)

    def locked(self, owner: int, picture: str) -> bool:
        return any((lock.owner, lock.picture, lock.status) == (owner, picture, "locking") for lock in self.refuses)

    def loose_cards(self, player: int) -> list[Card]:
        """Those that no `refuse` holds down."""
        return [card for card in sorted(self.areas[player]) if not self.locked(player, card.picture)]

    def refuses_that_are(self, status: str) -> list[Refuse]:
        return [refuse for refuse in self.refuses if refuse.status == status]
