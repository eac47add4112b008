"""`companion kit`: a game's house set as a PDF."""

import argparse
from pathlib import Path

from companion.cli import messages
from companion.errors import CompanionError
from companion.games import BOXED, load
from companion.staging.kit import PAPERS, kit_pdf


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=BOXED)
    parser.add_argument("out", metavar="OUT.pdf", type=Path, help="the file to write")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")


def run(args: argparse.Namespace) -> int:
    pdf = kit_pdf(load(args.game).equipment.kit(), args.paper)
    try:
        args.out.parent.mkdir(parents=True, exist_ok=True)
        args.out.write_bytes(pdf)
    except OSError as fault:
        raise CompanionError(messages.Unwritable(str(args.out), str(fault.strerror))) from None
    print(f"Wrote {args.out} for {args.paper.title()} paper. Print it at actual size.")
    return 0
