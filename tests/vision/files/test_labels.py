import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import limits
from companion.games import BOXED
from companion.storage.packs import canonical_label, read_game_labels
from companion.vision.teaching.labels import LabelError, parse_labels

CLEAN = "base:N stem:NES golden_leaf:NS\nrot:S leaf:ES\n"
ROWS = [["base:N", "stem:NES", "golden_leaf:NS"], ["rot:S", "leaf:ES"]]
AS_SAVED = {
    "clean": CLEAN.encode(),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "powershell": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "capitals": CLEAN.upper().encode(),
    "small letters": CLEAN.lower().encode(),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "commas": CLEAN.replace(" ", ", ").encode(),
    "blank lines": f"\n \n{CLEAN}".replace("\n", "  \n\n").encode(),
    "spreadsheet": b'sep=;\r\n"base:N";"stem:NES";"golden_leaf:NS"\r\n;;\r\nrot:S;leaf:ES;\r\n',
    "pasted": CLEAN.replace(" ", "\u00a0\u200b").replace(":", "\uff1a").encode(),
    "typed": b"# our tiles\nBase: n  Stem : SEN Golden-Leaf:SN\nrot:s leaf:se",
}


def parse(game, data):
    return parse_labels(data, partial(canonical_label, game))


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(name):
    assert parse("fairy", AS_SAVED[name]) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_accents_survive(encoding):
    assert parse("refused", "Bär:01/2 Re-Fuse".encode(encoding)) == [["bär:1/2", "refuse"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "שועל לוויתן רכבת\nפרח עלה קוץ\nדג",
        "lake hill road wood\nרכבת field river bridge\nred_star green_star blue_star\n",
        "鲸鱼,狐狸,火车\n树叶,花朵,荆棘\n",
        "lake,hill,road,wood\n玻璃喇叭,field,river,bridge\nred_star,green_star,blue_star\n",
        "くじら きつね",
        "고래 여우",
        "حوت ثعلب",
        "кит лиса",
        "φάλαινα",
        "é",
    ],
    ids=ascii,
)
def test_labels_in_any_alphabet_come_out_as_they_were_typed(text, encoding):
    assert parse("tiles", text.encode(encoding)) == [line.replace(",", " ").split() for line in text.splitlines()]


def test_an_accent_after_a_long_comment_survives():
    assert parse("tiles", ("# lake\n" * 50_000 + "bär").encode()) == [["bär"]]


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```", "// exported today\n{}"])
def test_json_labels_are_keyed_by_place(wrapping):
    cells = [{"col": -1, "row": 0, "label": "Green Star"}, {"Col": "2", "Row": 1.0, "Label": "lake"}]
    data = wrapping.format(json.dumps({"cells": cells})).encode("utf-8-sig")
    assert parse("tiles", data) == {(-1, 0): "green_star", (2, 1): "lake"}


@pytest.mark.parametrize(
    ("game", "data", "cause"),
    [
        ("fairy", b"base:N\n\nflwer:NS", "Line 3: 'flwer:ns' is no kind of tile"),
        ("fairy", b"stem", "needs the sides"),
        ("fairy", b"stem:NN", "needs the sides"),
        ("refused", b"whale:4/3", "part of a picture"),
        ("fyra", b"red-blue-green-white", "four corners"),
        ("matchstix", b"card", "should be stick"),
        ("tiles", b" \n", "no labels"),
        ("tiles", b"?", "can't be a label"),
        ("tiles", b"{\\rtf1 lake}", "plain text"),
        ("tiles", b"\xff\xd8\xff\xe0\0\x10JFIF", "not a text file"),
        ("tiles", b"x" * 61, "more than 60 characters"),
        ("tiles", b"x " * (limits.PACK_SAMPLES + 1), "all that a pack holds"),
        ("tiles", b'{"cells": [\n{]}', "Line 2"),
        ("tiles", b"[" * 5000, "JSON labels look like"),
        ("tiles", b'[{"col": 0.5, "row": 0, "label": "a"}]', 'Cell 1: "col" must be a whole number'),
        ("tiles", b'[{"col": 0, "row": 0, "label": "a"}, {"col": 0, "row": 0, "label": "b"}]', "already has"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named(game, data, cause):
    with pytest.raises(LabelError, match=cause):
        parse(game, data)


def test_the_message_names_the_file(tmp_path):
    with pytest.raises(LabelError, match=r"gone\.txt: There is no such file"):
        read_game_labels("fairy", tmp_path / "gone.txt")


SCRAPS = ["stem", ":", "NS", "/", "1", "2", "red-", "red", "stick", " ", ",", "\n", '"', "#", "İ", "\0"]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["cells", "col", "row", "label"]), inner)
    ),
    max_leaves=8,
)


@given(
    st.sampled_from([*BOXED, "tiles"]),
    st.binary()
    | st.text().map(str.encode)
    | st.lists(st.sampled_from(SCRAPS)).map(lambda scraps: "".join(scraps).encode())
    | ANY_JSON.map(lambda value: json.dumps(value).encode()),
)
def test_any_bytes_give_canonical_labels_or_a_message(game, data):
    try:
        labels = parse(game, data)
    except LabelError:
        return
    found = list(labels.values()) if isinstance(labels, dict) else [label for row in labels for label in row]
    assert found
    assert found == [canonical_label(game, label) for label in found]
