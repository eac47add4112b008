"""`companion puzzle`: one puzzle, in the form that `judge` takes."""

import argparse
import json
import secrets

from companion.games import BOXED, load
from companion.limits import PUZZLE_SEEDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=BOXED, metavar="GAME", help="fyra, matchstix or fairy")
    parser.add_argument("--level", type=int, default=1, help="from 1; for Matchstix, the number of actions")
    parser.add_argument("--seed", type=int, help="the same level and seed give the same puzzle")
    parser.add_argument("--json", action="store_true", help="print it as one JSON line")


def run(args: argparse.Namespace) -> int:
    puzzles = load(args.game).puzzles_of(args.level)
    puzzle = puzzles.make(args.level, secrets.randbelow(PUZZLE_SEEDS) if args.seed is None else args.seed)
    print(json.dumps(puzzle) if args.json else "\n".join(map(str, puzzles.describe(puzzle))))
    return 0
