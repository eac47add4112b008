"""Open questions outlive a restart as values."""

import json

from companion.games import load
from companion.games.refereeing.questions import whose_turn
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.tracking.publisher import Publisher
from tests.english import english


def session_with(notes=""):
    return Session(load("fyra"), make_setup("fyra", ["Ann", "Bo"]), notes=notes)


def test_a_question_is_stored_as_its_code():
    publisher = Publisher(session := session_with())
    publisher.ask(whose_turn(session.setup.players))
    publisher.keep(publisher.resumed())
    assert json.loads(session.notes)["questions"][0]["text"] == {"code": "game.whose_turn"}
    assert Publisher(session_with(session.notes)).shown(None) == publisher.shown(None)


def test_a_question_of_an_earlier_release_is_shown_as_it_is_and_can_be_answered():
    question = {"text": "Who is next?", "answers": [{"label": "Bo", "events": [{"event": "turn", "player": 1}]}]}
    session = session_with(json.dumps({"seats": {"arms": [[], []]}, "questions": [question]}))
    publisher = Publisher(session)
    shown = english(publisher.shown(None).question)
    assert (shown["text"], shown["answers"]) == ("Who is next?", ["Bo"])
    publisher.answer(shown["id"], 0)
    assert session.state.turn == 1
