"""Who is asking, as the guard has made it out."""

from enum import IntEnum

from flask import g


class Role(IntEnum):
    """Each may do all that those before it may."""

    STRANGER = 0  # on the Wi-Fi, with no secret
    GUEST = 1  # a phone that has scanned the code
    TABLE = 2  # the tablet that stands in for the computer's screen
    COMPUTER = 3  # a browser or a program on the computer itself


def is_host() -> bool:
    """Whether the request comes from the table screen."""
    return bool(g.role >= Role.TABLE)


def asker() -> str:
    """A guest's browser, or "" for the table screen, where a script need not keep cookies."""
    return "" if is_host() else str(g.browser)
