"""Which browser is which player, so that a private hand goes to one device only."""

from typing import Any

from companion.errors import CompanionError
from companion.play import messages
from companion.scorekeeping.session import Session


class Taken(CompanionError):
    code = "taken"


class Seating:
    """For one session. A hand belongs to the device that showed it: it is wiped whenever the seat changes hands."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._browsers: dict[int, str] = {}
        self._unseated: dict[str, int] = {}

    def seat_of(self, browser: str) -> int | None:
        return next((seat for seat, sitter in self._browsers.items() if sitter == browser), None)

    def lost(self, browser: str) -> int | None:
        """The seat that another phone has taken from this one."""
        return self._unseated.get(browser)

    def taken(self) -> list[int]:
        return sorted(self._browsers)

    def sit(self, browser: str, seat: int, insist: bool = False) -> None:
        if self._browsers.get(seat) == browser:
            return
        if seat in self._session.setup.robots:
            raise CompanionError(messages.RobotsSeat())
        if seat in self._browsers and not insist:
            raise Taken(messages.SeatTaken(self._session.setup.players[seat]))
        self._session.show_hand(seat, [])
        self.leave(browser)
        if sitter := self._browsers.get(seat):
            self._unseated[sitter] = seat
        self._browsers[seat] = browser

    def leave(self, browser: str) -> None:
        self._unseated.pop(browser, None)
        if (seat := self.seat_of(browser)) is not None:
            self._session.show_hand(seat, [])
            del self._browsers[seat]

    def show_hand(self, browser: str, hand: list[Any]) -> None:
        if (seat := self.seat_of(browser)) is None:
            raise CompanionError(messages.NotSeated())
        self._session.show_hand(seat, hand)
