"""Pushes changes to pages by long polling, without running out of connections or threads.

A page asks "anything after number n?" and is answered when there is. A browser has only six connections for all its
tabs, and a tab that was abandoned never hangs up, so the number of waiting requests is capped for each browser and
in all. A newcomer takes the place of the longest waiter, which is told to come back a little later.
"""

import threading
from dataclasses import dataclass

MOST_WAITING = 24
MOST_WAITING_PER_BROWSER = 2
WAIT_SECONDS = 8.0  # also how soon a page notices that the network has gone


@dataclass(eq=False)
class _Waiter:
    browser: str


class Changes:
    def __init__(self) -> None:
        self._condition = threading.Condition()
        self._waiting: list[_Waiter] = []
        self._closed = False
        self.number = 0

    def announce(self) -> None:
        with self._condition:
            self.number += 1
            self._condition.notify_all()

    def close(self) -> None:
        """Sends every waiter away, so that the server can stop at once."""
        with self._condition:
            self._closed = True
            self._waiting.clear()
            self._condition.notify_all()

    def wait(self, seen: int, browser: str) -> bool:
        """Block until there is a change after `seen`, or for a while. False if the place was needed for another."""
        waiter = _Waiter(browser)
        with self._condition:
            if self._closed or seen != self.number:
                return not self._closed
            self._make_room(browser)
            self._waiting.append(waiter)
            self._condition.wait_for(lambda: seen != self.number or waiter not in self._waiting, WAIT_SECONDS)
            if waiter not in self._waiting:
                return False
            self._waiting.remove(waiter)
            return True

    def _make_room(self, browser: str) -> None:
        own = [waiter for waiter in self._waiting if waiter.browser == browser]
        if len(own) >= MOST_WAITING_PER_BROWSER:
            self._waiting.remove(own[0])
        elif len(self._waiting) >= MOST_WAITING:
            del self._waiting[0]
        self._condition.notify_all()
