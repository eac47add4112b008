"""Follows a report's pictures again, with today's readers and referees."""

import json
from dataclasses import replace

from companion import quick
from companion.errors import CompanionError
from companion.games import NAMES, load
from companion.play.session import Session
from companion.reports import DAMAGED, Report, Standing, WrongAnswer, WrongMove
from companion.reports.tables import differences
from companion.tracking.pipeline import QUICK_LOOKS
from companion.tracking.tracker import Tracker
from companion.vision.pictures import decode_picture
from companion.vision.reading import Reading


def still_wrong(report: Report) -> list[str]:
    """Whatever the companion still has otherwise than the family said; nothing if it now agrees."""
    if isinstance(report.mistake, WrongAnswer) and report.game in quick.SUBJECTS:
        return _in_answer(report, report.mistake)
    if isinstance(report.mistake, WrongMove) and report.game in NAMES:
        try:
            return _in_move(report, report.mistake)
        except (LookupError, TypeError, ValueError):  # a setup or a table that no game has
            pass
    raise CompanionError(DAMAGED)


def _in_answer(report: Report, mistake: WrongAnswer) -> list[str]:
    answer = quick.answer(report.game, quick.reader_of(report.game).read(decode_picture(report.jpegs[0]), report.pack))
    now = {fact.label: fact.value for fact in answer.facts}
    wrong = [fact.label for fact in mistake.true if now.get(fact.label, False) != fact.value]
    return wrong or ([] if answer.sure else ["sureness"])


def _in_move(report: Report, mistake: WrongMove) -> list[str]:
    game = load(report.game)
    session = Session(game, mistake.setup, notes=json.dumps({"seats": mistake.seats}))
    for event in mistake.events:
        session.play(event)
    tracker, settled, viewpoint = Tracker(session), None, None
    for jpeg, moment in zip(report.jpegs, mistake.moments, strict=True):
        earlier: Reading | None = settled if moment.viewpoint == viewpoint and not moment.photo else None
        observation = moment.observing(game.equipment.reader.read(decode_picture(jpeg), report.pack, earlier))
        again = tracker.see(observation)
        if again is None and not observation.arm_in_view:
            settled, viewpoint = observation.reading, moment.viewpoint
    if again is not None:  # no further look will come
        tracker.see(replace(observation, looks=QUICK_LOOKS))
    now, true = Standing.of(game, session.state), mistake.true
    wrong = differences({field: true.table[field] for field in true.table if field != "dice"}, now.table)
    return wrong + ["scores"] * (now.scores != true.scores) + ["turn"] * (now.turn != true.turn)
