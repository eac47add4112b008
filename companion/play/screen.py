"""Everything that one device may see of the table. Pages draw this and nothing else."""

from msgspec.structs import asdict, replace

from companion.play.activities.shown import OnTable
from companion.play.camera.choice import CameraStatus
from companion.play.camera.places import describe_marks
from companion.play.camera.preview import ReadingView
from companion.play.device import Device
from companion.play.table import Announcement, Table
from companion.words.message import Message


class Screen(OnTable, kw_only=True):
    run: str  # changes with each start of the companion
    number: int  # counts the changes within a run
    host: bool
    key: str
    game: str | None
    history: int  # counts the changes to any game
    said: list[Announcement]
    camera: CameraStatus
    reading: ReadingView | None
    strangers: int  # pieces in view that were never taught
    where: Message  # the piece lies that a foul or a question is about, from this device's side
    taught: list[str]
    taught_games: list[str]
    edition: str  # of the taught pieces
    troubles: list[Message]


def screen(table: Table, device: Device) -> Screen:
    """The owner gives its part in one step. Describing the picture is left to the caller's thread."""
    # The number comes first, so that a change made meanwhile is asked for again.
    number, activity, shown, history, said = table.ask_settled(
        lambda: (
            table.changes.number,
            table.activity,
            table.activity.shown(device),
            table.history_edition,
            list(table.said),
        )
    )
    own_pieces = None if shown.demo else activity.game
    taught = table.packs.labels(own_pieces) if own_pieces else []
    troubles = (table.store.notice, table.store.trouble, table.packs.troubles.get(activity.game or ""))
    camera, puzzle = table.cameras.status(), table.puzzles.get(device.name)
    notice = camera.foul or camera.question
    return Screen(
        **asdict(replace(shown, puzzle=puzzle.progress()) if puzzle else shown),
        run=table.run,
        number=number,
        host=device.host,
        key=activity.key,
        game=activity.game,
        history=history,
        said=said,
        camera=camera,
        where=describe_marks(notice.marks if notice else (), activity.reading, device.side),
        reading=table.preview.reading() if activity.followed else None,
        strangers=len(activity.unknown_pieces.waiting(activity.reading)) if own_pieces else 0,
        taught=taught,
        taught_games=table.packs.taught_games(),
        edition=table.packs.edition,
        troubles=[trouble for trouble in troubles if trouble],
    )
