"""The least role that may use each route. One that is not listed here is refused to everyone."""

from collections.abc import Callable

from flask import current_app, request

from companion.play.table import Table
from companion.web.decoding import body_as
from companion.web.forms import OfGame
from companion.web.roles import Role

STRANGER, GUEST, TABLE, COMPUTER = Role


def _table() -> Table:
    return current_app.extensions["table"]


def _guest_if_on_the_table() -> Role:
    """A tap names the running game by its `key`, or any stored game by its `id`."""
    id, session = body_as(OfGame).id, _table().activity.session
    return GUEST if id is None or (session and session.id == id) else TABLE


def _guest_if_unfinished() -> Role:
    """Back on the table, a finished game could be undone move by move."""
    assert request.view_args
    session = _table().stored(request.view_args["id"])
    return GUEST if session.under_way or not session.outcome else TABLE


RIGHTS: dict[str, Role | Callable[[], Role]] = {
    "static": STRANGER,
    "phones.join_page": STRANGER,
    "phones.join": STRANGER,
    "phones.details": TABLE,
    "phones.switch": TABLE,
    "phones.code": TABLE,
    "phones.invite_tablet": TABLE,
    "phones.tablet_code": TABLE,
    "phones.seat": GUEST,
    "phones.hand": GUEST,
    "phones.hand_photo": GUEST,
    "phones.lend": GUEST,
    "phones.frame": GUEST,
    "phones.asleep": GUEST,
    "pages.shell": GUEST,
    "pages.catalogue": GUEST,
    "pages.openapi": GUEST,
    "pages.game_file": GUEST,
    "pages.artwork": GUEST,
    "pages.kit": GUEST,
    "language.choose": GUEST,
    "listeners.events": GUEST,
    "listeners.overlay": GUEST,
    "play.state": GUEST,
    "play.start": GUEST,
    "play.just_look": GUEST,
    "play.demo": GUEST,
    "play.end_demo": GUEST,
    "play.play": _guest_if_on_the_table,
    "play.edit": _guest_if_on_the_table,
    "play.undo": _guest_if_on_the_table,
    "play.redo": _guest_if_on_the_table,
    "play.preview": GUEST,
    "play.preview_undo": GUEST,
    "play.answer": GUEST,
    "play.accept": GUEST,
    "play.carry_on": GUEST,
    "play.try_hand": GUEST,
    "play.hints": GUEST,
    "robots_and_puzzles.people": GUEST,
    "robots_and_puzzles.robot_hand": GUEST,
    "robots_and_puzzles.robot_spot": GUEST,
    "robots_and_puzzles.robot_done": GUEST,
    "robots_and_puzzles.guide": GUEST,
    "robots_and_puzzles.puzzle": GUEST,
    "robots_and_puzzles.puzzle_photo": GUEST,
    "robots_and_puzzles.puzzle_point": GUEST,
    "answers.prepare": GUEST,
    "answers.ask": GUEST,
    "answers.check": GUEST,
    "answers.picture": GUEST,
    "answers.keep_score": GUEST,
    "answers.report_answer": GUEST,
    "answers.object_to": GUEST,
    "answers.report_move": GUEST,
    "answers.report_picture": GUEST,
    "answers.report_file": GUEST,
    "answers.show_in_report": GUEST,
    "camera.picture": GUEST,
    "camera.photo": GUEST,
    "camera.resume": GUEST,  # after a photo
    "camera.webcams": TABLE,
    "camera.use": TABLE,
    "camera.stream": TABLE,  # it makes the computer fetch any address that it can reach
    "camera.mirror": TABLE,
    "camera.pause": TABLE,
    "teaching.from_correction": GUEST,  # it teaches only while the correction stands
    "teaching.taught": TABLE,
    "teaching.from_picture": TABLE,
    "teaching.from_unknown_pieces": TABLE,
    "teaching.face": TABLE,
    "teaching.learn": TABLE,
    "teaching.rename": TABLE,
    "teaching.remove": TABLE,
    "teaching.export_pack": TABLE,
    "teaching.import_pack": TABLE,
    "teaching.forget": TABLE,
    "history.games": GUEST,
    "history.titles": GUEST,
    "history.export_all": GUEST,
    "history.story": GUEST,
    "history.at": GUEST,
    "history.picture": GUEST,
    "history.export_one": GUEST,
    "history.keepsake": GUEST,
    "history.time_lapse": GUEST,
    "history.bg_stats_code": GUEST,
    "history.carry_on": _guest_if_unfinished,
    "history.delete": TABLE,
    "storage.storage": TABLE,
    "storage.drop_pictures": TABLE,
    "storage.backup": TABLE,
    "storage.restore": TABLE,
    "storage.quit": COMPUTER,  # nobody could start it again from a tablet
}


def allows(role: Role, endpoint: str) -> bool:
    if (right := RIGHTS.get(endpoint)) is None:
        return False
    if isinstance(right, Role):
        return role >= right
    return role >= TABLE or (role == GUEST and role >= right())  # a stranger's request is not looked into
