"""Makes `features.onnx` from the first three stages of ResNet-18: `python -m calibration.fetch_features`.

It gives the second stage's 128 maps and then the third's 256, all at an eighth of the picture's size. The weights are
`timm/resnet18.a1_in1k`: see `weights/features-LICENSE.txt`.
"""

from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from companion.vision.arrays import Array

_STAGES = 3


def trunk(weights: dict[str, Array]) -> onnx.ModelProto:
    nodes: list[onnx.NodeProto] = []
    stored: list[TensorProto] = []

    def add(operation: str, *inputs: str, **attributes: object) -> str:
        nodes.append(helper.make_node(operation, inputs, [name := f"step{len(nodes)}"], **attributes))
        return name

    def constant(values: Array) -> str:
        stored.append(numpy_helper.from_array(values.astype(np.float16), f"weights{len(stored)}"))
        return add("Cast", stored[-1].name, to=TensorProto.FLOAT)

    def convolved(features: str, name: str, norm: str, stride: int = 1) -> str:
        scale = weights[f"{norm}.weight"] / np.sqrt(weights[f"{norm}.running_var"] + 1e-5)
        filters = weights[f"{name}.weight"] * scale[:, None, None, None]
        bias, size = weights[f"{norm}.bias"] - weights[f"{norm}.running_mean"] * scale, filters.shape[-1]
        shape = {"kernel_shape": [size] * 2, "strides": [stride] * 2, "pads": [size // 2] * 4}
        return add("Conv", features, constant(filters), constant(bias), **shape)

    features = add("Relu", convolved("pictures", "conv1", "bn1", 2))
    features = add("MaxPool", features, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    stages = []
    for stage in range(1, _STAGES + 1):
        for block, stride in ((f"layer{stage}.0.", min(stage, 2)), (f"layer{stage}.1.", 1)):
            change = add("Relu", convolved(features, block + "conv1", block + "bn1", stride))
            if stride > 1:
                features = convolved(features, block + "downsample.0", block + "downsample.1", stride)
            features = add("Relu", add("Add", features, convolved(change, block + "conv2", block + "bn2")))
        stages.append(features)
    stored.append(numpy_helper.from_array(np.array([1, 1, 2, 2], np.float32), "doubling"))
    nearest = {"mode": "nearest", "nearest_mode": "floor"}  # OpenCV has no default for the mode
    doubled = add("Resize", features, "", "doubling", coordinate_transformation_mode="asymmetric", **nearest)
    features = add("Concat", stages[-2], doubled, axis=1)
    pictures = helper.make_tensor_value_info("pictures", TensorProto.FLOAT, ["count", 3, "height", "width"])
    result = helper.make_tensor_value_info(features, TensorProto.FLOAT, ["count", 384, "rows", "columns"])
    graph = helper.make_graph(nodes, "features", [pictures], [result], stored)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


if __name__ == "__main__":
    model = trunk(load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors")))
    onnx.save(model, Path(__file__).parent / "weights" / "features.onnx")
