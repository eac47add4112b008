"""No game is being played: the companion only says what the pieces in view mean."""

from collections.abc import Sequence
from typing import Any

from companion.games import load
from companion.games.engine import Malformed
from companion.games.interface.views import Look
from companion.play.activities.activity import Activity
from companion.play.activities.shown import OnTable
from companion.play.device import Device
from companion.vision.geometry import turn_of
from companion.vision.reading import Reading


class LookActivity(Activity[OnTable]):
    """With no `game`, the table is idle."""

    def shown(self, device: Device) -> OnTable:
        return OnTable(look=self.view())

    def view(self, hand: Sequence[Any] = ()) -> Look | None:
        if self.game is None:
            return None
        reading, views = self.reading, load(self.game).views
        held = views.read_hand(list(hand))
        try:
            return views.look(reading.table | {"turned": _turned(reading)} if reading else {}, held)
        except Malformed:  # a doubtful reading can be an impossible position; the page then shows the reader's `why`
            return views.look({}, held)


def _turned(reading: Reading) -> int:
    return round(turn_of(reading.grids[0], (0, 0)) / 90) % 4 if reading.grids else 0
