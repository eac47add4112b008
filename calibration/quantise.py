"""Makes the 8-bit copies of the costly networks, which run twice as fast: `python -m calibration.quantise`."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from calibration.training.augment import augment
from calibration.training.practice import any_scene
from companion.vision.networks import levelled
from companion.vision.reading import Array

WEIGHTS = Path(__file__).parent / "weights"
_SCENES, _SIDE = 60, 192
# Layers that need more than 8 bits: the finder's last, which measures, and ResNet's first, whose ranges differ widely.
_WHOLE = {"finder": slice(-1, None), "features": slice(8)}
_RANGE = 99.999  # the percentile of each layer's values that 8 bits must hold


def examples(seed: int, count: int) -> Iterator[Array]:
    rng = np.random.default_rng(seed)
    return (levelled(augment(any_scene(rng, _SIDE).picture, rng)[None]) for _ in range(count))


class _Examples:
    def __init__(self) -> None:
        self._left = examples(0, _SCENES)

    def get_next(self) -> dict[str, Array] | None:
        return next(({"pictures": batch} for batch in self._left), None)


def quantise(whole: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        quantization.quant_pre_process(whole, plain := Path(folder) / whole.name, skip_symbolic_shape=True)
        model = onnx.load(plain)
        for node in model.graph.node:
            node.name = node.output[0]
        onnx.save(model, plain)
        quantization.quantize_static(
            plain,
            whole.with_suffix(".int8.onnx"),
            _Examples(),
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_exclude=[node.name for node in model.graph.node[_WHOLE[whole.stem]]],
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": _RANGE},
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", nargs="*", type=Path, default=[WEIGHTS / "finder.onnx", WEIGHTS / "features.onnx"])
    for path in parser.parse_args().weights:
        quantise(path)
