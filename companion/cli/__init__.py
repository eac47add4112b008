"""The `companion` command. Only the chosen command's module is imported, which keeps the launch fast."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion.errors import CompanionError

COMMANDS = {
    "serve": "open the dashboard (what happens when no command is given)",
    "demo": "watch a generated game, with no camera or pieces",
    "scan": "read the pieces in pictures",
    "teach": "learn what your pieces look like from one photo",
    "replay": "follow a recorded game",
    "recheck": "see whether the mistakes in saved reports are still made",
    "judge": "apply the rules to positions given as JSON lines",
    "puzzle": "print a puzzle",
    "kit": "write a game's printable pieces as a PDF",
}
DEFAULT_COMMAND = "serve"
FAILED = 1
INTERRUPTED = 130  # the shell's convention for Ctrl+C

# OpenCV reads these as it is loaded. Its threads would spin after every frame, and warm an idle laptop.
os.environ.setdefault("OPENCV_THREAD_POOL_ACTIVE_WAIT_WORKER", "0")
os.environ.setdefault("OPENCV_THREAD_POOL_ACTIVE_WAIT_MAIN", "0")


def main(argv: Sequence[str] | None = None) -> int:
    _print_any_alphabet()
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, DEFAULT_COMMAND)
    if words[0] not in COMMANDS:
        _overview().parse_args(words)  # prints the help, the version or the mistake, and exits
    try:
        status = _run(words[0], words[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever read our output has gone, as `head` does. Without this, Python complains again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except CompanionError as error:
        print(f"companion: {error}", file=sys.stderr)
        return FAILED
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"companion: {where}{error.strerror or error}", file=sys.stderr)
        return FAILED
    return status


def _run(name: str, words: list[str]) -> int:
    command = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(prog=f"companion {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    return int(command.run(parser.parse_intermixed_args(words)))


def _overview() -> argparse.ArgumentParser:
    from importlib.metadata import PackageNotFoundError, version

    try:
        release = version("table-companion")
    except PackageNotFoundError:
        release = "(not installed)"
    parser = argparse.ArgumentParser(prog="companion", description="A camera scorekeeper for tabletop games.")
    parser.add_argument("--version", action="version", version=f"companion {release}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _print_any_alphabet() -> None:
    """A redirected stream on Windows has a legacy encoding, in which a file's or a player's name may not fit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
