import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from companion.vision.networks import engines

ROOT = Path(__file__).parents[2]
WEIGHTS = ROOT / "calibration" / "weights"
SIDES = {"finder": 96, "dice": 48, "namer": 64, "cells": 48, "digits": 32, "patterns": 64, "features": 64}


@pytest.mark.parametrize(
    ("name", "shape"), [*((name, (3, n, n)) for name, n in SIDES.items()), ("hands", (384, 8, 12))]
)
def test_opencv_gives_the_same_answers_where_onnx_runtime_will_not_load(name, shape, monkeypatch):
    weights = WEIGHTS / f"{name}.onnx"
    batch = np.random.default_rng(1).standard_normal((2, *shape), np.float32)
    usual = engines.load(weights)(batch)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert engines.load(weights)(batch) == pytest.approx(usual, abs=0.01)


def test_reading_a_picture_starts_no_telemetry(tmp_path):
    """With its telemetry on, ONNX Runtime stores a device number and a queue of events in the home folder."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    env |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(tmp_path))
    scan = "import sys; from companion.cli import main; main(sys.argv[1:]); assert 'onnxruntime' in sys.modules"
    words = ["scan", "dice", ROOT / "sample_images" / "dice-1.jpg"]
    subprocess.run([sys.executable, "-c", scan, *words], env=env, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []
