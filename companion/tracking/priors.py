"""How likely things are before the evidence, in nats. `python -m calibration.fitting.priors` searches them."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from companion.vision.networks import weights_file


@dataclass(frozen=True)
class Priors:
    # In these a photo differs from a film:
    unwitnessed: float  # a change that no arm was seen to make
    lost: float  # so much was played unseen that the game can only carry on from the table
    patience: int  # further looks that can be had at a surprise
    # What happened:
    further_move: float  # for each beyond the first between two observations, unless another arm made it
    out_of_turn: float
    out_of_order: float  # a move's arm had gone before that of the move before it came
    reach: float  # for a whole diagonal of the picture between a move and the fingertips
    take_back: float
    foul: float
    each_place: float  # that a foul or a lost game leaves unexplained
    let_stand: float  # the family plays on over a foul
    revision: float  # an earlier reading was wrong, though it seemed sure
    # What it costs to disbelieve the reader:
    sure: float  # at the most
    even: float  # about a piece that it gives an even chance
    slope: float  # for each nat of its own odds
    witnessed: float  # more, where an arm has been and the pixels have changed
    unsure_absence: float  # about an empty place, in a reading that it is not sure of
    ambiguous: float  # between two histories that are too close to choose from

    @property
    def watched(self) -> bool:
        """Whether arms are seen. If not, each picture is the family's own choice, taken once a move is made."""
        return self.unwitnessed > 0


@cache
def fitted() -> dict[str, Priors]:
    return of(json.loads(weights_file("tracking.json").read_bytes()))


def of(numbers: dict[str, dict[str, Any]]) -> dict[str, Priors]:
    return {source: Priors(**numbers[source], **numbers["both"]) for source in ("film", "photo")}
