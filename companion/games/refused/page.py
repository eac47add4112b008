"""What Re-Fused's part of the page needs to know of the house deck."""

from companion.games.refused.artwork_down import DOWN
from companion.games.refused.deck import LABELS

FACTS = {"house_cards": list(LABELS), "running_down": list(DOWN)}
