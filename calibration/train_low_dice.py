"""Trains the dice network on for low cameras: `python -m calibration.train_low_dice --start .../dice.onnx`."""

from functools import partial

from calibration.train_dice import batches, build
from calibration.training.closeup_network import losses
from calibration.training.learning import train

STEPS = 8000

if __name__ == "__main__":
    train("low_dice", build, partial(batches, low=True), losses, STEPS)
