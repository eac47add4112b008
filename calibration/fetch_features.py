"""Makes `features.onnx` from the first three stages of ResNet-18: `python -m calibration.fetch_features`.

It gives the second stage's 128 maps and then the third's 256, all at an eighth of the picture's size. The weights are
`timm/resnet18.a1_in1k`: see `weights/features-LICENSE.txt`.
"""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.training.learning import WEIGHTS, export


class Features(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stages = timm.create_model("resnet18.a1_in1k", pretrained=True, features_only=True, out_indices=(2, 3))

    def forward(self, pictures: Tensor) -> Tensor:
        fine, deep = self.stages(pictures)
        return torch.cat([fine, functional.interpolate(deep, scale_factor=2.0)], 1)


if __name__ == "__main__":
    export(Features().eval(), torch.zeros(1, 3, 64, 64), WEIGHTS / "features.onnx")
