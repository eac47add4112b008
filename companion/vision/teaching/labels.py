"""Label files: what each piece in a teaching photo is, however an editor or a spreadsheet saved them."""

import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

import chardet

from companion import limits
from companion.errors import CompanionError
from companion.files import read_file
from companion.vision.messages import InFile
from companion.vision.teaching import messages
from companion.words.message import sentences

Rows = list[list[str]]  # from the top, each from the left
Cells = dict[tuple[int, int], str]  # by (col, row)

UNKNOWN = "?"  # the label of a tile or card that was never taught
BACK = "back"  # and of one that lies face down
SEPARATORS = re.compile(r"[\s,;|\"“”„、]+")
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")  # pasted along with text, or left by old editors
ASIDES = ("#", "//", "```", "sep=")  # lines that are comments, a chat's code fence, or Excel's hint
QUOTES = "'\u2018\u2019"
FARTHEST_CELL = 10_000


class LabelError(CompanionError):
    pass


def tidy_label(label: object) -> str:
    """One word in small letters. This much holds for every game; each may ask for more."""
    if not isinstance(label, str) or not label.strip():
        raise LabelError(messages.NotAWord())
    if len(label) > limits.LABEL_LENGTH:
        raise LabelError(messages.LongLabel(label[:20], limits.LABEL_LENGTH))
    tidy = unicodedata.normalize("NFC", "_".join(label.lower().split()))
    if tidy == UNKNOWN or not tidy.isprintable() or len(tidy) > limits.LABEL_LENGTH:
        raise LabelError(messages.BadLabel(repr(label)))
    return tidy


def read_labels(path: str | Path, canonical: Callable[[str], str] = tidy_label) -> Rows | Cells:
    """`canonical` gives a label's one right spelling, or raises a LabelError."""
    try:
        return parse_labels(read_file(path, limits.LABEL_FILE_BYTES, LabelError), canonical)
    except LabelError as error:
        raise LabelError(InFile(str(path), error.message)) from None


def parse_labels(data: bytes, canonical: Callable[[str], str] = tidy_label) -> Rows | Cells:
    lines = INVISIBLE.sub("", _text_of(data)).splitlines()
    text = "\n".join("" if line.lstrip(' \t"').lower().startswith(ASIDES) else line for line in lines)
    labels = _cells(text, canonical) if text.lstrip().startswith(("{", "[")) else _rows(text, canonical)
    if not labels:
        raise LabelError(messages.NoLabels())
    return labels


def _text_of(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise LabelError(messages.OfficeFile())
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=limits.LABEL_FILE_BYTES)
    if found["encoding"] is None:
        raise LabelError(messages.NotText())
    return data.decode(found["encoding"], errors="replace")


def _rows(text: str, canonical: Callable[[str], str]) -> Rows:
    rows: Rows = []
    count = 0
    for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        line = re.sub(r" ?([:/]) ?", r"\1", re.sub(" +", " ", line))  # "stem: NS", "whale: 1 / 3"
        words = [word for part in SEPARATORS.split(line) if (word := part.strip(QUOTES))]
        count += len(words)
        _refuse_too_many(count)
        try:
            rows += [[canonical(word) for word in words]] if words else []
        except LabelError as error:
            raise LabelError(
                sentences(messages.InLine(number, error.message), None if rows else messages.TitleAdvice())
            ) from None
    return rows


def _cells(text: str, canonical: Callable[[str], str]) -> Cells:
    shape = messages.JsonShape()
    try:
        document = json.loads(text, object_pairs_hook=lambda pairs: {key.lower(): value for key, value in pairs})
    except json.JSONDecodeError as error:
        raise LabelError(sentences(messages.BadJson(error.lineno, error.colno), shape)) from None
    except (RecursionError, ValueError):
        raise LabelError(shape) from None
    entries = document.get("cells") if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise LabelError(shape)
    _refuse_too_many(len(entries))
    cells: Cells = {}
    for number, entry in enumerate(entries, 1):
        try:
            if not isinstance(entry, dict):
                raise LabelError(shape)
            place = (_whole_number(entry, "col"), _whole_number(entry, "row"))
            label = canonical(tidy_label(entry.get("label")))
            if cells.setdefault(place, label) != label:
                raise LabelError(messages.LabelledTwice(*place, cells[place]))
        except LabelError as error:
            raise LabelError(messages.InCell(number, error.message)) from None
    return cells


def _whole_number(entry: dict[str, object], key: str) -> int:
    value = entry.get(key)
    if re.fullmatch(r"\s*[+-]?[0-9]{1,9}(\.0+)?\s*", str(value)) and abs(number := float(str(value))) <= FARTHEST_CELL:
        return int(number)
    raise LabelError(messages.NotWhole(key, FARTHEST_CELL))


def _refuse_too_many(count: int) -> None:
    if count > limits.PACK_SAMPLES:
        raise LabelError(messages.ManyLabels(limits.PACK_SAMPLES))
