"""Holds still photos before the tracker, with noise and a passing arm. It should find the table, and no move.

    python -m calibration.held_stills GAME PHOTO... [--pack DIR]

This checks the tracker on pictures that our generator did not make. The right table is taken to be the one that `scan`
reads from the clean photo, so photos that `scan` is unsure of are left out.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from companion.games import BOXED, load
from companion.games.setup import make_setup
from companion.reports.tables import differences
from companion.scorekeeping.session import Session
from companion.sources.source import Frame
from companion.staging.arms import any_arm
from companion.staging.canvas import Sun
from companion.staging.film.arm import PALM_OFFSET, ArmLayer, to_rim
from companion.staging.film.frames import Grain
from companion.storage.packs import open_pack
from companion.tracking.replay import replay
from companion.vision.arrays import Picture
from companion.vision.pictures import load_picture

SECONDS, RATE = 4.0, 10
ARM_SECONDS = (1.0, 2.8)  # when the arm comes, and when it has gone
NOISE = 3.0  # grey levels
SPAN = 650  # millimetres taken to lie across a photo, for the size of the arm


def held(picture: Picture, seed: int) -> Iterator[Frame]:
    rng, size = np.random.default_rng(seed), (picture.shape[1], picture.shape[0])
    angle, middle, scale = rng.uniform(0, 2 * np.pi), np.array(size) / 2, size[0] / SPAN
    back = np.array([np.cos(angle), np.sin(angle)])
    reach = to_rim(middle, back, size)
    arm, grain = ArmLayer(any_arm(rng), back, scale, reach, Sun()), Grain(size, NOISE)
    for time in np.arange(0, SECONDS, 1 / RATE).tolist():
        shown, share = picture.copy(), (time - ARM_SECONDS[0]) / (ARM_SECONDS[1] - ARM_SECONDS[0])
        if 0 < share < 1:
            arm.draw(shown, middle + back * (reach + 2 * PALM_OFFSET * scale) * (1 - np.sin(np.pi * share)) ** 2)
        yield Frame(grain.over(shown), time)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=BOXED)
    parser.add_argument("photos", nargs="+", type=Path, help="photos, or folders of JPEGs")
    parser.add_argument("--pack", type=Path)
    args = parser.parse_args()
    pack = open_pack(args.game, args.pack) if args.pack else None
    seats = load(args.game).rules.PLAYERS
    photos = [photo for path in args.photos for photo in (sorted(path.glob("*.jpg")) if path.is_dir() else [path])]
    tried = right = quiet = 0
    for seed, photo in enumerate(photos):
        picture = load_picture(photo)
        clean = load(args.game).equipment.reader.read(picture, pack)
        if clean.status != "ok":
            continue
        players = min(max(len(clean.table.get("plants", ())), 3, seats[0]), seats[-1])
        *lines, result = replay(Session(load(args.game), make_setup(args.game, players)), held(picture, seed), pack)
        wrong = differences(clean.table, result["table"])
        tried, right, quiet = tried + 1, right + (not wrong), quiet + (not lines)
        if wrong or lines:
            print(photo.name, wrong, lines, flush=True)
    print(f"{tried} of {len(photos)} photos held: {right} gave the right table, {quiet} no event or question")
    return 0 if tried == right == quiet > 0 else 1


if __name__ == "__main__":
    raise SystemExit(main())
