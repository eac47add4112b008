"""Makes the 8-bit copies of the costly networks, which run twice as fast: `python -m calibration.quantise`."""

import argparse
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization

from calibration import train_cells
from calibration.training.augment import augment
from calibration.training.practice import any_scene
from companion.vision.arrays import Array
from companion.vision.networks import levelled

WEIGHTS = Path(__file__).parent / "weights"
_SCENES, _SIDE = 60, 192
# Layers that need more than 8 bits: the last, which measure, and ResNet's first, whose ranges differ widely.
_WHOLE = {"finder": slice(-1, None), "features": slice(8), "cells": slice(-1, None)}
_RANGE = 99.999  # the percentile of each layer's values that 8 bits must hold


class _Examples:
    def __init__(self, name: str) -> None:
        rng = np.random.default_rng(0)
        scenes = (levelled(augment(any_scene(rng, _SIDE).picture, rng)[None]) for _ in count())
        closeups = (batch for batch, _ in train_cells.batches(0))
        self._left = islice(closeups if name == "cells" else scenes, _SCENES)

    def get_next(self) -> dict[str, Array] | None:
        return next(({"pictures": batch} for batch in self._left), None)


def _doubling(name: str, source: str, result: str) -> Iterator[onnx.NodeProto]:
    """Doubles each pixel by copying whole runs of bytes. ONNX Runtime's Resize copies them one by one."""
    node = onnx.helper.make_node
    yield node("Transpose", [source], [f"{name}/pixels"], perm=(0, 2, 3, 1))
    yield node("Shape", [f"{name}/pixels"], [f"{name}/shape"])
    last = f"{name}/pixels"
    for axis, growth in ((3, (1, 1, 2, 1)), (2, (1, 2, 2, 1))):
        step = f"{name}/{axis}"
        yield node("Constant", [], [f"{step}/growth"], value_ints=growth)
        yield node("Mul", [f"{name}/shape", f"{step}/growth"], [f"{step}/shape"])
        yield node("Concat", [last, last], [f"{step}/twice"], axis=axis)
        yield node("Reshape", [f"{step}/twice", f"{step}/shape"], [last := step])
    yield node("Transpose", [last], [result], perm=(0, 3, 1, 2))


def _without_resizing(graph: onnx.GraphProto) -> None:
    """Each Resize lies between a DequantizeLinear and a QuantizeLinear of one scale, and all three are replaced."""
    for resize in [node for node in graph.node if node.op_type == "Resize"]:
        (before,) = (node for node in graph.node if node.output[0] == resize.input[0])
        (after,) = (node for node in graph.node if resize.output[0] in node.input)
        at = list(graph.node).index(after)
        for step in reversed(list(_doubling(resize.name, before.input[0], after.output[0]))):
            graph.node.insert(at, step)
        for node in (before, resize, after):
            graph.node.remove(node)
    used = {name for node in graph.node for name in node.input}
    for constant in [constant for constant in graph.initializer if constant.name not in used]:
        graph.initializer.remove(constant)


def quantise(whole: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        quantization.quant_pre_process(whole, plain := Path(folder) / whole.name, skip_symbolic_shape=True)
        model = onnx.load(plain)
        for node in model.graph.node:
            node.name = node.output[0]
        onnx.save(model, plain)
        quantization.quantize_static(
            plain,
            plain,
            _Examples(whole.stem),
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_exclude=[node.name for node in model.graph.node[_WHOLE[whole.stem]]],
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": _RANGE},
        )
        model = onnx.load(plain)
    if whole.stem == "finder":
        _without_resizing(model.graph)
    onnx.save(model, whole.with_suffix(".int8.onnx"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", nargs="*", type=Path, default=[WEIGHTS / f"{name}.onnx" for name in _WHOLE])
    for path in parser.parse_args().weights:
        quantise(path)
