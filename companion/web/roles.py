"""Who is asking, as the guard has made it out."""

from enum import IntEnum

from flask import g, request

from companion.play.device import Device

SIDES = ("S", "E", "N", "W")  # of the camera's picture


class Role(IntEnum):
    """Each may do all that those before it may."""

    STRANGER = 0  # on the Wi-Fi, with no secret
    GUEST = 1  # a phone that has scanned the code
    TABLE = 2  # the tablet that stands in for the computer's screen
    COMPUTER = 3  # a browser or a program on the computer itself


def device() -> Device:
    side = request.headers.get("Companion-Side", "")
    return Device(g.browser, host=g.role >= Role.TABLE, side=SIDES.index(side) if side in SIDES else 0)
