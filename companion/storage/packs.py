"""Packs as games use them: for the right game, and with labels that the game understands."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.games import NAMES, load
from companion.storage import messages
from companion.vision.teaching.labels import Cells, LabelError, Rows, read_labels, tidy_label
from companion.vision.teaching.pack import Pack, PackError, Sample, add_to_pack, decode_pack, load_pack, merge_packs


def canonical_label(game: str, label: str) -> str:
    """The label's one right spelling. Plain `tiles` may be called anything."""
    tidy = tidy_label(label)
    return load(game).equipment.canonical_label(tidy) if game in NAMES else tidy


def read_game_labels(game: str, path: str | Path) -> Rows | Cells:
    return read_labels(path, partial(canonical_label, game))


def open_pack(game: str, place: str | Path) -> Pack:
    return _checked(game, load_pack(place))


def teach_pack(game: str, folder: str | Path, samples: Iterable[Sample]) -> Pack:
    return add_to_pack(folder, game, _relabelled(game, samples))


def import_pack(game: str, folder: str | Path, data: bytes, saved: float = 0) -> Pack:
    """Adds an exported pack, `saved` at that time, to the one in `folder`. Nothing that was taught there is lost."""
    return merge_packs(folder, _checked(game, decode_pack(data, saved)))


def _checked(game: str, pack: Pack) -> Pack:
    if pack.game != game:
        raise PackError(messages.OtherGamesPack(pack.game, game))
    try:
        return Pack(game, _relabelled(game, pack.samples))
    except LabelError as error:
        raise PackError(messages.FaultyLabel(error.message)) from None


def _relabelled(game: str, samples: Iterable[Sample]) -> tuple[Sample, ...]:
    return tuple(replace(sample, label=canonical_label(game, sample.label)) for sample in samples)
