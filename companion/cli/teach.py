"""`companion teach`: adds the pieces in one photo to a pack."""

import argparse
from pathlib import Path

from companion.games import BOXED
from companion.storage.packs import read_game_labels, teach_pack
from companion.vision.lesson import samples_from
from companion.vision.messages import InFile
from companion.vision.pictures import PictureError, load_picture
from companion.vision.teaching.labels import LabelError
from companion.vision.teaching.messages import JsonIsForTiles


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=(*BOXED, "tiles"), help="whose pieces these are")
    parser.add_argument("pack", metavar="PACK_DIR", type=Path, help="created if need be; teaching again adds to it")
    parser.add_argument("photo", metavar="PHOTO", help="one of each piece, upright, in rows with gaps between them")
    parser.add_argument("--labels", metavar="FILE", required=True, help="a line for each row, from left to right")


def run(args: argparse.Namespace) -> int:
    labels = read_game_labels(args.game, args.labels)
    if isinstance(labels, dict) and args.game != "tiles":
        raise LabelError(InFile(args.labels, JsonIsForTiles()))
    try:
        picture = load_picture(args.photo)
    except PictureError as error:
        raise PictureError(InFile(args.photo, error.message)) from None
    samples = samples_from(picture, labels)
    pack = teach_pack(args.game, args.pack, samples)
    kinds = len({sample.label for sample in pack.samples})
    print(f"Pieces learnt: {len(samples)}. Different pieces now in {args.pack}: {kinds}.")
    return 0
