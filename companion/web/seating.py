"""Which browser is which player, so that a private hand goes to one device only."""

from typing import Any

from companion.errors import CompanionError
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
        """Hold the session's lock from here until the seat's view has been made."""
        with self._session.lock:
            return next((seat for seat, sitter in self._browsers.items() if sitter == browser), None)

    def lost(self, browser: str) -> int | None:
        """The seat that another phone has taken from this one."""
        return self._unseated.get(browser)

    def taken(self) -> list[int]:
        with self._session.lock:
            return sorted(self._browsers)

    def sit(self, browser: str, seat: int, insist: bool = False) -> None:
        with self._session.lock:
            if self._browsers.get(seat) == browser:
                return
            if seat in self._session.setup.robots:
                raise CompanionError("That seat is a robot's.")
            if seat in self._browsers and not insist:
                raise Taken(f"{self._session.setup.players[seat]} is already on another phone.")
            self._session.show_hand(seat, [])
            self.leave(browser)
            if sitter := self._browsers.get(seat):
                self._unseated[sitter] = seat
            self._browsers[seat] = browser

    def leave(self, browser: str) -> None:
        with self._session.lock:
            self._unseated.pop(browser, None)
            if (seat := self.seat_of(browser)) is not None:
                self._session.show_hand(seat, [])
                del self._browsers[seat]

    def show_hand(self, browser: str, hand: list[Any]) -> None:
        with self._session.lock:
            if (seat := self.seat_of(browser)) is None:
                raise CompanionError("Say who you are first.")
            self._session.show_hand(seat, hand)
