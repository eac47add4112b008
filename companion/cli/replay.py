"""Follow a recorded game as if it were live, and list what happened."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from companion.games import NAMES, load
from companion.games.common.wording import listed
from companion.games.engine import Json

if TYPE_CHECKING:
    from companion.sources.source import Frame

SIDES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
WITHOUT_A_GAME: dict[str, Callable[[Json], str]] = {  # each with its line in words
    "dice": lambda line: f"Rolled {listed(map(str, line['dice']))}.",
    "any": lambda line: f"A turn, from the {SIDES[line['side']]} of the picture.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=(*NAMES, *WITHOUT_A_GAME))
    parser.add_argument(
        "video", type=Path, metavar="VIDEO|FOLDER", help="an MP4, MOV, WebM or AVI file, or a folder of photos"
    )
    parser.add_argument("--players", type=int, metavar="N", help="how many are playing; not for dice or any")
    parser.set_defaults(refuse=parser.error)
    parser.add_argument("--pack", type=Path, metavar="DIR", help="taught pieces, from `companion teach`")
    parser.add_argument("--json", action="store_true", help="one JSON object for each event, then the result")


def run(args: argparse.Namespace) -> int:
    from companion.games.setup import make_setup
    from companion.scorekeeping.session import Session
    from companion.storage.packs import open_pack
    from companion.tracking.replay import replay, replay_any, replay_dice

    if args.game in WITHOUT_A_GAME:
        for line in (replay_dice if args.game == "dice" else replay_any)(_frames(args.video)):
            if args.json:
                print(json.dumps(line), flush=True)
            elif line["event"] != "result":
                _say(line, WITHOUT_A_GAME[args.game](line))
        return 0
    if args.players is None:
        args.refuse("the following arguments are required: --players")
    session = Session(load(args.game), make_setup(args.game, args.players))
    pack = open_pack(args.game, args.pack) if args.pack else None
    said: list[str] = []
    session.subscribe(lambda change: said.append(str(change.said)))
    for line in replay(session, _frames(args.video), pack):
        if args.json:
            print(json.dumps(line), flush=True)
        elif line["event"] == "result":
            outcome = session.outcome
            print(outcome.text if outcome else "The recording ends before the game does.")
            print(", ".join(f"{name}: {n}" for name, n in zip(session.setup.players, line["scores"], strict=False)))
        else:
            _say(line, *said, line.get("why", ""))
            said.clear()
    return 0


def _frames(path: Path) -> Iterator["Frame"]:
    from companion.sources.folder import Folder
    from companion.tracking.replay import decoded_ahead

    if path.is_dir():
        yield from Folder(path).frames()
        return
    from companion.sources.video import Video

    yield from decoded_ahead((video := Video(path)).frames())
    if video.broke_off:
        print(f"companion: {video.broke_off}", file=sys.stderr)


def _say(line: Json, *sentences: str) -> None:
    minutes, seconds = divmod(line["t"], 60)
    for sentence in filter(None, sentences):
        print(f"{minutes:3.0f}:{seconds:04.1f}  {sentence}", flush=True)
