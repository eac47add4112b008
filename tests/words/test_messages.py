import json
import pickle
from string import Formatter

import msgspec
import pytest

from companion.games import NAMES, load
from companion.games.engine import Illegal
from companion.games.fyra import messages, rules
from companion.games.fyra.messages import rulings
from companion.games.setup import make_setup
from companion.words.catalogue import N_, Nn_
from companion.words.encoding import from_stored, in_words, to_stored
from companion.words.message import KINDS, NOTHING, Message, Unknown, Verbatim, say, sentences


class Example(Message, scope="example"):
    pass


class Draw(Example):
    names: tuple[str, ...]
    count: int = 1
    text = Nn_("{names} must draw a tile.", "{names} must draw {count} tiles.")


class Either(Example):
    colours: tuple[Message, ...]
    first: Message
    text = N_("{first:capital}, then {colours:or}?")


class Notice(msgspec.Struct):
    why: Message
    more: Message | None = None


EITHER = Either((messages.Red(), messages.Blue(), Verbatim("{x}")), messages.White())


def test_plurals_lists_and_messages_within_messages():
    assert say(Draw(("Al",))) == "Al must draw a tile."
    assert say(Draw(("Al", "Bo", "{count}"), 2)) == "Al, Bo and {count} must draw 2 tiles."
    assert str(sentences(NOTHING, EITHER, None, Verbatim("Go."))) == "White, then red, blue or {x}? Go."
    assert not sentences(None) and say(NOTHING) == ""


def test_a_message_is_a_frozen_value():
    assert {Draw(("Al",))} == {Draw(count=1, names=("Al",))} != {Draw(("Al",), 2)}
    assert messages.Red() != messages.Blue()
    assert pickle.loads(pickle.dumps(EITHER)) == EITHER
    with pytest.raises(AttributeError):
        EITHER.first = NOTHING


@pytest.mark.parametrize(("values", "named"), [((), {}), (((), 1, 2), {}), (((),), {"names": ()}), (((),), {"n": 1})])
def test_wrong_arguments_are_refused(values, named):
    with pytest.raises(TypeError):
        Draw(*values, **named)


def test_a_code_is_given_once():
    with pytest.raises(TypeError, match=r"example\.draw"):
        type("Draw", (Example,), {})


def test_one_struct_is_sent_as_words_and_stored_as_values():
    notice = Notice(Draw(("Al",)), EITHER)
    assert in_words(notice) == {"why": "Al must draw a tile.", "more": say(EITHER)}
    stored = json.loads(json.dumps(to_stored(notice)))
    assert stored["why"] == {"code": "example.draw", "names": ["Al"], "count": 1}
    assert from_stored(stored, Notice) == notice


@pytest.mark.parametrize(
    ("stored", "kind"),
    [
        ("An {old} sentence.", Verbatim),
        ({"code": "later.release", "n": 1}, Unknown),
        ({"code": "example.draw", "names": [], "count": "x"}, Unknown),
        ({}, Unknown),
    ],
)
def test_old_and_unknown_messages_open_and_are_kept_as_they_came(stored, kind):
    message = from_stored(stored, Message)
    assert type(message) is kind and say(message) and to_stored(message) == stored


def test_each_text_names_only_arguments_that_its_message_has():
    for name in NAMES:
        assert load(name).equipment
    for kind in KINDS.values():
        if text := getattr(kind, "text", None):
            used = {name for _, name, _, _ in Formatter().parse(text.singular + text.plural)} | {text.counted}
            assert used - {None, ""} <= set(kind.__match_args__), kind


def test_an_error_carries_its_message_and_reads_as_english():
    with pytest.raises(Illegal) as raised:
        rules.apply(rules.start(make_setup("fyra", 2)), {"event": "four"})
    assert raised.value.message == rulings.NoPile()
    assert str(raised.value) == "First lay two tiles side by side to start the pile."
