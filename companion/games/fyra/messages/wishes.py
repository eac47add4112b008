"""What the robot asks for in Fyra."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_


class LayForMe(Fyra):
    text = N_("Please lay this tile for me.")
