"""Follows a report's pictures again, with today's readers and referees."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion import quick
from companion.errors import CompanionError
from companion.games import NAMES, load
from companion.games.engine import Illegal
from companion.games.interface.answers import Answer, Fact
from companion.reports import Report, Standing, WrongAnswer, WrongMove, messages
from companion.reports.tables import differences, places
from companion.scorekeeping.session import Session
from companion.tracking.pipeline import QUICK_LOOKS
from companion.tracking.tracker import Tracker
from companion.vision.arrays import Array
from companion.vision.geometry import project
from companion.vision.pictures import decode_picture
from companion.vision.reading import Reading
from companion.words.message import Message

Difference = str | Message  # a field of the table, or a fact's label


@dataclass(frozen=True)
class Rechecked:
    wrong: Sequence[Difference]  # whatever the companion still has otherwise than the family said
    changed: Sequence[Difference]  # and otherwise than it had when the report was made
    outlines: list[list[Array]]  # in each picture: the pieces that were read, and those that the family put there


def still_wrong(report: Report) -> Sequence[Difference]:
    """Nothing, if the companion now agrees with the family."""
    return recheck(report).wrong


def recheck(report: Report) -> Rechecked:
    if isinstance(report.mistake, WrongAnswer) and report.game in quick.SUBJECTS:
        return _answer_again(report, report.mistake)
    if isinstance(report.mistake, WrongMove) and report.game in NAMES:
        try:
            return _follow_again(report, report.mistake)
        except (LookupError, TypeError, ValueError):  # a setup or a table that no game has
            pass
    raise CompanionError(messages.Damaged())


def _answer_again(report: Report, mistake: WrongAnswer) -> Rechecked:
    reading = quick.reader_of(report.game).read(decode_picture(report.jpegs[0]), report.pack)
    answer = quick.answer(report.game, reading, mistake.house_rules)
    outlines = [[piece.outline for piece in reading.pieces]]
    # Sureness alone is no change: it may hang on a little compression, and would keep a picture from being blanked.
    wrong = _unlike_facts(answer, mistake.true) or ([] if answer.sure else ["sureness"])
    return Rechecked(wrong, _unlike_facts(answer, mistake.read), outlines)


def _unlike_facts(answer: Answer, facts: list[Fact]) -> Sequence[Difference]:
    now = {fact.label: fact.value for fact in answer.facts}
    return [fact.label for fact in facts if now.get(fact.label, False) != fact.value]


def _follow_again(report: Report, mistake: WrongMove) -> Rechecked:
    game = load(report.game)
    session = Session(game, mistake.setup, notes=json.dumps({"seats": mistake.seats}))
    for event in mistake.events:
        try:
            session.play(event)
        except Illegal:  # the release that made the report allowed it
            session.play(event | {"force": True})
    tracker, settled, viewpoint, outlines = Tracker(session), None, None, []
    for jpeg, moment in zip(report.jpegs, mistake.moments, strict=True):
        earlier: Reading | None = settled if moment.viewpoint == viewpoint and not moment.photo else None
        observation = moment.observing(game.equipment.reader.read(decode_picture(jpeg), report.pack, earlier))
        outlines.append([piece.outline for piece in observation.reading.pieces])
        again = tracker.see(observation)
        if again is None and not observation.arm_in_view:
            settled, viewpoint = observation.reading, moment.viewpoint
    if again is not None:  # no further look will come
        tracker.see(replace(observation, looks=QUICK_LOOKS))
    for grid, pointed_at in zip(tracker.grids(), places(mistake.true.table), strict=False):
        if grid is not None:
            outlines[-1] += [project(grid, np.array([place], float)) for place in pointed_at]
    now = Standing.of(game, session.state)
    return Rechecked(_unlike_standing(now, mistake.true), _unlike_standing(now, mistake.read), outlines)


def _unlike_standing(now: Standing, told: Standing) -> list[str]:
    wrong = differences({field: told.table[field] for field in told.table if field != "dice"}, now.table)
    return wrong + ["scores"] * (now.scores != told.scores) + ["turn"] * (now.turn != told.turn)
