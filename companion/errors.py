"""The one kind of error that is shown to people instead of a traceback."""

from companion.words.message import Message


class CompanionError(Exception):
    """Its message names the cause, and what to do about it, in a family's words. `str` gives it in English."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
