"""Follow a recorded game as if it were live, and list what happened."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

import companion
from companion.games.engine import Json
from companion.scripting.recordings import SUBJECTS
from companion.words.catalogue import ENGLISH
from companion.words.formats import listed

SIDES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
WITHOUT_A_GAME: dict[str, Callable[[Json], str]] = {  # each with its line in words
    "dice": lambda line: f"Rolled {listed(list(map(str, line['dice'])), '', ENGLISH)}.",
    "any": lambda line: f"A turn, from the {SIDES[line['side']]} of the picture.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=SUBJECTS)
    parser.add_argument(
        "video", type=Path, metavar="VIDEO|FOLDER", help="an MP4, MOV, WebM or AVI file, or a folder of photos"
    )
    parser.add_argument("--players", type=int, metavar="N", help="how many are playing; not for dice or any")
    parser.set_defaults(refuse=parser.error)
    parser.add_argument("--pack", type=Path, metavar="DIR", help="taught pieces, from `companion teach`")
    parser.add_argument("--json", action="store_true", help="one JSON object for each event, then the result")


def run(args: argparse.Namespace) -> int:
    if args.players is None and args.game not in WITHOUT_A_GAME:
        args.refuse("the following arguments are required: --players")
    replay = companion.replay(args.game, args.video, args.players, args.pack)
    for line in replay:
        if args.json:
            print(json.dumps(line), flush=True)
        elif line["event"] != "result":
            words = WITHOUT_A_GAME[args.game](line) if args.game in WITHOUT_A_GAME else line.get("why", "")
            _say(line, *replay.said, words)
            replay.said.clear()
        elif replay.players:
            print(replay.result or "The recording ends before the game does.")
            print(", ".join(f"{name}: {n}" for name, n in zip(replay.players, line["scores"], strict=False)))
    if replay.broke_off:
        print(f"companion: {replay.broke_off}", file=sys.stderr)
    return 0


def _say(line: Json, *sentences: str) -> None:
    minutes, seconds = divmod(line["t"], 60)
    for sentence in filter(None, sentences):
        print(f"{minutes:3.0f}:{seconds:04.1f}  {sentence}", flush=True)
