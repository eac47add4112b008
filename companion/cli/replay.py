"""Follow a recorded game as if it were live, and list what happened."""

import argparse
import json
from pathlib import Path
from typing import Any

from companion.games import NAMES, load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=NAMES)
    parser.add_argument("video", type=Path, help="an MP4, MOV, WebM or AVI file")
    parser.add_argument("--players", type=int, required=True, metavar="N", help="how many are playing")
    parser.add_argument("--pack", type=Path, metavar="DIR", help="taught pieces, from `companion teach`")
    parser.add_argument("--json", action="store_true", help="one JSON object for each event, then the result")


def run(args: argparse.Namespace) -> int:
    from companion.games.packs import open_pack
    from companion.games.setup import make_setup
    from companion.play.session import Session
    from companion.sources.video import Video
    from companion.tracking.replay import decoded_ahead, replay

    session = Session(load(args.game), make_setup(args.game, args.players))
    pack = open_pack(args.game, args.pack) if args.pack else None
    said: list[str] = []
    session.subscribe(lambda change: said.append(change.said))
    for line in replay(session, decoded_ahead(Video(args.video).frames()), pack):
        if args.json:
            print(json.dumps(line), flush=True)
        elif line["event"] == "result":
            outcome = session.outcome
            print(outcome.text if outcome else "The video ends before the game does.")
            print(", ".join(f"{name}: {n}" for name, n in zip(session.setup.players, line["scores"], strict=False)))
        else:
            _print_for_people(line, said)
    return 0


def _print_for_people(line: dict[str, Any], said: list[str]) -> None:
    minutes, seconds = divmod(line["t"], 60)
    for sentence in filter(None, [*said, line.get("why")]):
        print(f"{minutes:3.0f}:{seconds:04.1f}  {sentence}", flush=True)
    said.clear()
