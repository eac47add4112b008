"""`companion scan`: one answer for each picture."""

import argparse
import glob
import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.games import NAMES, load
from companion.games.interface.equipment import Reader
from companion.storage.packs import open_pack
from companion.vision import messages
from companion.vision.overlay import draw_reading
from companion.vision.pictures import encode_jpeg, load_picture
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack

SHARED_READERS = ("dice", "tiles")  # modules of companion.vision, which belong to no one game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=(*NAMES, *SHARED_READERS), help="what to look for")
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="a photo of the table")
    parser.add_argument("--pack", metavar="DIR", help="pieces learnt with `companion teach`, or an exported pack")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each picture")
    parser.add_argument("--overlay", metavar="DIR", type=Path, help="write each picture here with what was read on it")


def run(args: argparse.Namespace) -> int:
    if args.game == "tiles" and not args.pack:
        raise CompanionError(messages.TeachTilesAndName())
    pack = open_pack(args.game, args.pack) if args.pack and args.game != "dice" else None
    reader = reader_for(args.game)
    reader.prepare(pack)
    if args.overlay:
        args.overlay.mkdir(parents=True, exist_ok=True)

    failed = False
    overlay_names: set[str] = set()
    for image in _expanded(args.images):
        line, reading = _scan(reader, image, pack)
        print(json.dumps(line) if args.json else describe(line), flush=True)
        failed |= reading is None
        if reading is not None and args.overlay:
            (args.overlay / _overlay_name(image, overlay_names)).write_bytes(encode_jpeg(draw_reading(reading)))
    return int(failed)


def reader_for(game: str) -> Reader:
    return import_module(f"companion.vision.{game}") if game in SHARED_READERS else load(game).equipment.reader


def _scan(reader: Reader, image: str, pack: Pack | None) -> tuple[dict[str, Any], Reading | None]:
    try:
        picture = load_picture(image)
        started = time.perf_counter()
        reading = reader.read(picture, pack)
        ms = round(1000 * (time.perf_counter() - started), 1)
    except CompanionError as error:
        return {"image": image, "status": "error", "why": str(error), "reason": "unreadable", "ms": 0}, None
    except Exception as fault:  # one picture must not cost the others their answers
        why = str(messages.ReadingFault(repr(fault)))
        return {"image": image, "status": "error", "why": why, "reason": "fault", "ms": 0}, None
    reason = {} if reading.status == "ok" else {"why": str(reading.why), "reason": reading.reason}
    confidence = {} if reading.status == "empty" else {"confidence": round(reading.confidence, 4)}
    return {"image": image, "status": reading.status, **reason, **confidence, "ms": ms, **reading.table}, reading


def _expanded(images: list[str]) -> list[str]:
    """Windows shells leave `*.jpg` for the program to expand."""
    if sys.platform != "win32":
        return images
    return [match for image in images for match in sorted(glob.glob(image.replace("[", "[[]"))) or [image]]


def _overlay_name(image: str, taken: set[str]) -> str:
    """Never the picture's own name, and never one that another picture of this run has used."""
    stem = Path(image).stem
    name, number = f"{stem}-overlay.jpg", 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem}-overlay-{number}.jpg"
    taken.add(name.casefold())
    return name


def describe(line: dict[str, Any]) -> str:
    """A line of `scan`, for a person."""
    if line["status"] in ("error", "empty"):
        return f"{line['image']}: {line['why']}"
    found = "; ".join(WORDING[field](value) for field, value in line.items() if field in WORDING and value)
    if line["status"] == "unsure":
        return f"{line['image']}: not sure. {line['why']}" + (f" My best guess: {found}" if found else "")
    return f"{line['image']}: {found}"


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _cells(cells: list[dict[str, Any]]) -> str:
    names = Counter(cell.get("colour") or cell["label"] for cell in cells)
    return f"{_count(len(cells), 'cell')} ({', '.join(f'{n} {name}' for name, n in names.most_common())})"


def _cards(cards: list[dict[str, Any]]) -> str:
    names = (card.get("label") or ("matches" if card.get("matches") else "no match") for card in cards)
    return f"{_count(len(cards), 'card')} ({', '.join(names)})"


def _plant(plant: dict[str, Any]) -> str:
    worth = f"{_count(plant['points'], 'point')}, {_count(plant['thorns'], 'thorn')}"
    return f"a plant of {_count(len(plant['tiles']), 'tile')} ({worth})"


WORDING: dict[str, Callable[[Any], str]] = {
    "cells": _cells,
    "sticks": lambda sticks: f"a layout of {_count(len(sticks), 'stick')}",
    "spare": lambda spare: _count(spare, "spare stick"),
    "cards": _cards,
    "plants": lambda plants: "; ".join(map(_plant, plants)),
    "dice": lambda dice: f"dice showing {', '.join(map(str, dice))}",
}
