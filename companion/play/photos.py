"""Pictures that a device sends, or asks the camera for."""

from companion.errors import CompanionError
from companion.play import messages
from companion.play.activities.puzzle import PuzzleActivity
from companion.play.device import Device
from companion.play.table import Table
from companion.vision.arrays import Picture
from companion.vision.pictures import decode_picture
from companion.vision.reading import Reading


class Secret(CompanionError):
    code = "secret"


def photo_or_frame(table: Table, photo: bytes) -> Picture:
    if photo:
        return decode_picture(photo)
    if frame := table.follower.frame:
        return frame.picture
    raise CompanionError(messages.NoPicture())


def follow_photo(table: Table, device: Device, photo: bytes, public: bool, player: int | None = None) -> Reading:
    """It is shown to all, and may be stored. Any guest's may show a hand, so its sender must call it `public`."""
    activity = table.activity
    if table.in_demo:
        raise CompanionError(messages.LeaveDemo())
    if player is not None and not (activity.session and 0 <= player < len(activity.session.setup.players)):
        raise CompanionError(messages.NoSuchPlayer())
    if not (public or device.host or table.cameras.is_lent_by(device.browser)):
        raise Secret(messages.PhotoKeptSecret())
    picture = decode_picture(photo)

    def follow() -> Reading:
        if not activity.followed and activity.game:
            raise CompanionError(messages.GameGone())
        return table.follower.photo(picture, player)

    return table.ask_camera(follow)


def push_frame(table: Table, device: Device, jpeg: bytes, battery: int | None) -> bool:
    """From the phone that lends its camera. Returns whether its pictures are being watched."""
    picture = decode_picture(jpeg)
    return table.ask_camera(lambda: not table.in_demo and table.cameras.push(device.browser, picture, battery))


def show_puzzle(table: Table, device: Device, photo: bytes, public: bool) -> None:
    """With no photo, the camera's picture. A puzzle that is on the table is everyone's, and so is its photo."""
    puzzle = puzzle_of(table, device)
    if puzzle.aside:
        puzzle.see(photo_or_frame(table, photo))
        table.changes.announce()
    else:
        follow_photo(table, device, photo, public)


def puzzle_of(table: Table, device: Device) -> PuzzleActivity:
    if (puzzle := table.puzzle_of(device)) is None:
        raise CompanionError(messages.NoPuzzle())
    return puzzle
