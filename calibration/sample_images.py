"""Makes everything in sample_images/ but its README again.

python -m calibration.sample_images
"""

import json
from pathlib import Path

from calibration.measuring import examples
from companion.games import BOXED
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.vision.pictures import encode_jpeg

FOLDER = Path(__file__).resolve().parent.parent / "sample_images"
SIZE, QUALITY = (1280, 720), 72
VIEWS = (("wood", 5), ("towel", 22), ("checks", 35))  # the table, and the camera's tilt in degrees
TILES_IN_A_ROW = 6


def main() -> None:
    lines = []
    for index, game in enumerate((*BOXED, "dice")):
        for number, (table, tilt) in enumerate(VIEWS, 1):
            seed, name = 10 * index + number, f"{game}-{number}.jpg"
            example = examples.any_example(game, seed)
            (FOLDER / name).write_bytes(encode_jpeg(examples.photograph(example, seed, SIZE, tilt, table), QUALITY))
            lines.append(json.dumps({"image": name, "game": game, "synthetic": True, **example.answer}))
    (FOLDER / "answers.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")

    rows = [HOUSE_LABELS[start : start + TILES_IN_A_ROW] for start in range(0, len(HOUSE_LABELS), TILES_IN_A_ROW)]
    lesson = examples.photograph(examples.fairy_lesson(rows, examples.house_faces("fairy")), 1, SIZE, 10)
    (FOLDER / "fairy-lesson.jpg").write_bytes(encode_jpeg(lesson, QUALITY))
    labels = "".join(" ".join(row) + "\n" for row in rows)
    (FOLDER / "fairy-lesson.txt").write_text(labels, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
