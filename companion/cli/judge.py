"""`companion judge`: the rules alone, on positions given as JSON lines."""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, TextIO

from companion.cli import messages
from companion.errors import CompanionError
from companion.games import BOXED, load
from companion.games.engine import Malformed

MAX_LINE_LENGTH = 1_000_000  # characters; the fullest table takes some 15,000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=BOXED, metavar="GAME", help=", ".join(BOXED))
    parser.add_argument("file", metavar="FILE", help="JSON lines shaped like those of `scan`, or - for standard input")
    parser.add_argument("--json", action="store_true", help="answer in JSON lines")


def run(args: argparse.Namespace) -> int:
    judge = load(args.game).judge
    assert judge
    failed, number = False, 0
    with nullcontext(sys.stdin.buffer) if args.file == "-" else open(args.file, "rb") as stream:
        for number, line in _lines(_as_text(stream)):
            try:
                verdict = judge.judge(_parse(line))
                print(json.dumps(verdict) if args.json else judge.summary(verdict), flush=True)
            except CompanionError as error:
                failed, why = True, f"Line {number}: {error}"
                print(json.dumps({"status": "error", "why": why}) if args.json else why, flush=True)
    if not number:
        raise CompanionError(messages.EmptyInput() if args.file == "-" else messages.EmptyFile(args.file))
    return int(failed)


def _as_text(stream: Any) -> TextIO:
    """The encoding is told from the first bytes, as JSON allows, so that a pipe is answered line by line."""
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek()), errors="replace")


def _lines(text: TextIO) -> Iterator[tuple[int, str]]:
    """Blank lines are left out, and of an overlong one only enough is kept to refuse it."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), start=1):
        rest = line
        while len(rest) > MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE_LENGTH + 1)
        if line.strip().strip("\ufeff"):
            yield number, line


def _parse(line: str) -> Any:
    if len(line) > MAX_LINE_LENGTH:
        raise Malformed(messages.LineTooLong(MAX_LINE_LENGTH))
    try:
        return json.loads(line.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise Malformed(messages.NotJson(error.msg, error.colno)) from None
    except (ValueError, RecursionError):
        raise Malformed(messages.JsonTooDeep()) from None
