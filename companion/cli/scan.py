"""`companion scan`: one answer for each picture."""

import argparse
import glob
import json
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import companion
from companion.errors import CompanionError
from companion.scripting.pictures import SUBJECTS, pack_for, ready_reader
from companion.vision import messages
from companion.vision.pictures import encode_jpeg


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=SUBJECTS, help="what to look for")
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="a photo of the table")
    parser.add_argument("--pack", metavar="DIR", help="pieces learnt with `companion teach`, or an exported pack")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each picture")
    parser.add_argument("--overlay", metavar="DIR", type=Path, help="write each picture here with what was read on it")


def run(args: argparse.Namespace) -> int:
    pack = args.pack or None
    ready_reader(args.game, pack_for(args.game, pack))  # a bad pack is one error, and not one for each picture
    if args.overlay:
        args.overlay.mkdir(parents=True, exist_ok=True)

    failed = False
    overlay_names: set[str] = set()
    for image in _expanded(args.images):
        line, reading = _scan(args.game, image, pack)
        print(json.dumps(line) if args.json else describe(line), flush=True)
        failed |= reading is None
        if reading is not None and args.overlay:
            (args.overlay / _overlay_name(image, overlay_names)).write_bytes(encode_jpeg(reading.overlay()))
    return int(failed)


def _scan(game: str, image: str, pack: str | None) -> tuple[dict[str, Any], companion.Scan | None]:
    try:
        reading = companion.scan(game, image, pack)
    except CompanionError as error:
        return {"image": image, "status": "error", "why": str(error), "reason": "unreadable", "ms": 0}, None
    except Exception as fault:  # one picture must not cost the others their answers
        why = str(messages.ReadingFault(repr(fault)))
        return {"image": image, "status": "error", "why": why, "reason": "fault", "ms": 0}, None
    about = {name: getattr(reading, name) for name in ("status", "why", "reason", "confidence", "ms")}
    return {"image": image} | {name: fact for name, fact in about.items() if fact is not None} | reading.table, reading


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
