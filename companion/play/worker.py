"""A thread that does one thing at a time, in the order asked. What only it touches needs no lock."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from companion.errors import CompanionError
from companion.storage.messages import Stopping

T = TypeVar("T")

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, name: str) -> None:
        self._thread: threading.Thread | None = None
        self._executor = ThreadPoolExecutor(1, name, initializer=self._note_thread)

    @property
    def is_current(self) -> bool:
        return threading.current_thread() is self._thread

    def start(self, work: Callable[[], T]) -> Future[T]:
        try:
            return self._executor.submit(work)
        except RuntimeError:
            raise CompanionError(Stopping()) from None

    def tell(self, work: Callable[[], object]) -> None:
        """For work that nobody waits for. Once the worker is closed, it is dropped."""
        with suppress(CompanionError):
            self.start(work).add_done_callback(_log_failure)

    def close(self) -> None:
        """Finishes what has been asked for."""
        self._executor.shutdown()

    def _note_thread(self) -> None:
        self._thread = threading.current_thread()


def _log_failure(done: Future[Any]) -> None:
    if (error := done.exception()) and not isinstance(error, CompanionError):
        log.error("a command failed", exc_info=error)
