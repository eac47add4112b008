"""Does for robots what people do at the table: draws their pieces from the house set, and throws their dice."""

from collections.abc import Callable
from random import Random
from typing import Any

from companion.games.engine import Json
from companion.games.fairy import rules as fairy
from companion.games.fairy.rules.plant import GOLDEN, house_set
from companion.games.fairy.rules.state import LAST_QUIET_ROUND
from companion.games.fyra.rules import pile
from companion.games.matchstix.rules.deck import house_deck
from companion.games.refused.rules.cards import image_card
from companion.games.refused.rules.deck import CARDS

_FAIRY_TILES = [min(tile.turns()) for tile in house_set()]


class Dealer:
    def __init__(self, game: str, rng: Random) -> None:
        self._game, self._rng = game, rng
        boxes: dict[str, Callable[[], Any]] = {
            "fyra": pile.house_set,
            "matchstix": house_deck,
            "refused": lambda: CARDS,
        }
        self._box: list[Any] = list(boxes.get(game, list)())
        rng.shuffle(self._box)

    def draw(self, state: Any, held: list[Any]) -> Any:
        """One piece, or None. `held` is all that is in anybody's hand."""
        if self._game == "fairy":
            laid = [tile for plant in state.plants for tile in plant.tiles.values() if tile.kind != "base"]
            early = state.round <= LAST_QUIET_ROUND
            left = [t for t in _FAIRY_TILES if not (early and (t.is_pest or t.kind in GOLDEN))]
            self._refill(left, [min(tile.turns()) for tile in laid + held])
        elif self._game == "refused" and not self._box:
            won = {collected.picture for collected in state.collected}
            cards = [label for label in CARDS if not (card := image_card(label)) or card.picture not in won]
            lying = [card.label for area in state.areas for card in area] + ["refuse"] * len(state.refuses)
            self._refill(cards, lying + held)
        return self._box.pop() if self._box else None

    def event(self, state: Any) -> Json:
        """What has to happen when no robot asks for anything."""
        if self._game == "fyra":
            return {"event": "begin", "tiles": [self._box.pop(), self._box.pop()]}
        attack = state.night.attack if state.night else None
        if attack and attack.target and not attack.hit:
            return {"event": "roll", "dice": [self._rng.randint(1, 6) for _ in range(attack.dice_left)]}
        return self._rng.choice(fairy.moves(state) or [{"event": "dawn" if state.night else "night", "force": True}])

    def _refill(self, box: list[Any], out: list[Any]) -> None:
        for piece in out:
            if piece in box:
                box.remove(piece)
        self._box = self._rng.sample(box, len(box))
