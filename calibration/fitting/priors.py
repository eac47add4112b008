"""Searches the tracker's priors on generated films and albums, and saves them beside the weights.

    python -m calibration.film_games DIR --seeds 400 404
    python -m calibration.film_games DIR --seeds 401 402 --albums
    python -m calibration.fitting.priors DIR

Each is read once. Then one number at a time is made larger and smaller, and a change is kept if it leaves fewer
faults. A number that no change improves stays as it was.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

from companion.cli import main as companion
from companion.games import load
from companion.games.engine import Json
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.sources.folder import Folder
from companion.sources.video import Video
from companion.storage.packs import open_pack
from companion.tracking import priors
from companion.tracking.observation import Observation
from companion.tracking.pipeline import QUICK_LOOKS, Pipeline
from companion.tracking.tracker import SECOND_LOOK, Tracker
from companion.vision.networks import weights_file

STEPS = (1.4, 1 / 1.4)
KEPT = ("patience", "lost", "ambiguous")  # they say how the companion behaves, and not how likely anything is
QUESTION = 0.2  # of a fault

Recording = tuple[Json, list[Observation]]
Numbers = dict[str, dict[str, float]]


class _Keeper(Tracker):
    kept: list[Observation]

    def see(self, observation: Observation) -> float | None:
        self.kept.append(observation)
        return super().see(observation)


def recorded(root: Path, file: Path) -> Recording:
    truth = json.loads(file.read_bytes())
    game, pack = load(truth["game"]), None
    if "pack" in truth:
        lesson = root / "rendered" / game.name / truth["pack"]
        with tempfile.TemporaryDirectory() as folder:
            companion(["teach", game.name, folder, f"{lesson}.jpg", "--labels", f"{lesson}.txt"])
            pack = open_pack(game.name, Path(folder))
    tracker = _Keeper(Session(game, make_setup(game.name, truth["players"])))
    tracker.kept, album = [], file.with_suffix("")
    pipeline = Pipeline(lambda picture, earlier: game.equipment.reader.read(picture, pack, earlier), tracker)
    for frame in Folder(album).frames() if album.is_dir() else Video(file.with_suffix(".mp4")).frames():
        pipeline.feed(frame)
    return truth, tracker.kept


def followed(truth: Json, observations: Sequence[Observation]) -> Iterator[Json]:
    """The looks were taken for other priors, so one that is missing is made up for, and a spent arm left out."""
    lines: list[Json] = []
    tracker = Tracker(Session(load(truth["game"]), make_setup(truth["game"], truth["players"])), lines.append)
    settled = 0.0
    for seen, following in zip(observations, [*observations[1:], None], strict=True):
        seen = replace(seen, visits=tuple(visit for visit in seen.visits if visit.end >= settled - SECOND_LOOK / 2))
        again = tracker.see(seen)
        if again == SECOND_LOOK and not (following and following.looks > seen.looks):
            again = tracker.see(replace(seen, looks=QUICK_LOOKS))
        settled = seen.time if again is None else settled
        yield from (line | {"from": seen.time} for line in lines)
        lines.clear()


def faults(truth: Json, lines: Sequence[Json]) -> float:
    """Events that are missed or invented, once the mends are made; and a share for each question or mend."""
    fields = {event["event"]: event.keys() - {"from", "left"} for event in truth["events"]}
    standing: list[Json] = []
    for line in (line for line in lines if line["event"] not in ("question", "out")):
        standing = standing[:-1] if line["event"] == "takeback" and "mended" in line else [*standing, line]

    def spelt(event: Json) -> str:
        return repr([event.get(name) for name in sorted(fields.get(event["event"], ["event"]))])

    got, wanted = (  # what happens at once may be told in any order
        [text for _, some in groupby(events, lambda event: event.get("from")) for text in sorted(map(spelt, some))]
        for events in (standing, truth["events"])
    )
    wrong = 0
    for kind, start, end, low, high in SequenceMatcher(None, got, wanted, autojunk=False).get_opcodes():
        wrong += (end - start + high - low) * (kind != "equal")
    return wrong + QUESTION * sum(line["event"] == "question" or "mended" in line for line in lines)


def search(recordings: Sequence[Recording], numbers: Numbers) -> Numbers:
    def total(tried: Numbers) -> float:
        priors.fitted().update(priors.of(tried))
        return sum(faults(truth, [*followed(truth, observations)]) for truth, observations in recordings)

    least = total(numbers)
    print(f"{least:.1f} faults", flush=True)
    searched = [(group, name) for group in numbers for name in numbers[group] if name not in KEPT]
    for group, name in searched:
        for step in STEPS if numbers[group][name] else ():
            tried = numbers | {group: numbers[group] | {name: round(numbers[group][name] * step, 1)}}
            if (found := total(tried)) < least - QUESTION:
                print(f"{name} {tried[group][name]}: {found:.1f} faults", flush=True)
                numbers, least = tried, found
                break
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    root, file = parser.parse_args().folder, weights_file("tracking.json")
    recordings = [recorded(root, truth) for truth in sorted(root.glob("videos/**/*.json"))]
    file.write_text(json.dumps(search(recordings, json.loads(file.read_bytes())), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
