"""Measures speed and memory, and prints a Markdown table. Run it on a machine that is otherwise idle.

python -m calibration.benchmark [PART ...]
"""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from calibration.benchmark import following, reading, serving
from calibration.benchmark.timing import Bench, Row

CORES = 2
PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "readers": reading.readers,
    "home": reading.home,
    "box": reading.box,
    "dice": reading.dice,
    "growth": reading.growth,
    "still": following.still,
    "replay": following.replay,
    "one-core": following.one_core,
    "idle": serving.idle,
    "launch": serving.launch,
    "history": serving.history,
    "edits": serving.edits,
    "evening": serving.evening,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--photos", metavar="DIR", type=Path, help="dice photos with a labels.json, for `dice`")
    parser.add_argument("--hours", type=float, default=4, help="the length of the simulated evening (default: 4)")
    parser.add_argument("--films", metavar="DIR", type=Path, help="keep the generated videos here for the next run")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")

    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    cv2.setNumThreads(CORES)
    print(f"{_processor()}, {platform.system()}, Python {platform.python_version()}, OpenCV {cv2.__version__}\n")
    print("| what | measured | target | met |\n|---|---|---|---|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), args.films or Path(scratch), args.photos, args.hours)
        for name in args.parts or PARTS:
            for row in PARTS[name](bench):
                print(row.markdown(), flush=True)
                missed |= row.met is False
    return int(missed)


def _processor() -> str:
    about = Path("/proc/cpuinfo")
    lines = about.read_text(encoding="utf-8").splitlines() if about.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor() or platform.machine()


if __name__ == "__main__":
    sys.exit(main())
