"""Fits `fitted.json` to generated tables: `python -m calibration.fitting.odds`. Run it twice for new weights.

A model of presence is a logistic regression on what the finder proposed, and so is the risk of a wrong name or
pattern. The other doubts are fitted together, so that the chance of none being borne out is the chance that their
part of the table is right. Their measures include the odds of presence, which is why it takes a second run to settle.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize

from calibration.fitting import naming, patterns
from calibration.fitting.trials import Trial, trial
from companion.reports.tables import differences
from companion.scripting.pictures import reader_for
from companion.staging.canvas import Mark
from companion.vision import geometry, lesson
from companion.vision.arrays import Array
from companion.vision.networks import finder, fitted, weights_file
from companion.vision.networks.finder import Detection
from companion.vision.reading import Reading

TABLES, BOXES, CARDS = 1400, 300, 2500
_MARKED_AS = {
    "corner": ("cell",),
    "piled corner": ("cell",),
    "face": ("tile", "card"),
    "face-up tile": ("tile",),
    "glanced die": ("die",),
    "thrown die": ("die",),
}
# A doubt that ends in one of these words is blamed only for that field, so that no die answers for a misread plant.
_FIELDS = {"fairy": {"die": "dice"}, "matchstix": {"pattern": "cards", "card": "cards"}}
_NEAR = 0.33  # of its size: the farthest that a corner or an end of a true detection usually lies from the truth
_STEADYING = 1  # the cost of moving a weight by its own size and one more: rare doubts have few tables to go by
Bounds = tuple[float | None, float | None]
_FREE: Bounds = (None, None)
# These fall off faster than the odds of presence, or they would take the blame for mistakes that left no trace.
_BOUNDS: dict[str, list[Bounds]] = {"imagined": [(None, 0), (None, -1.5)], "overlooked": [(None, 0), (2, None)]}
_BOUNDS |= {word: [_FREE, (1.5, None), (None, -0.75)] for word in ("hidden", "unread")}  # and so do these
# Few trials have a hole that both networks take for a corner, or a corner that is half behind a higher tile.
_BOUNDS["piled corner"] = [(None, 0.5), *[_FREE] * 4, (0.3, None)]
_BOUNDS["unread die"] = [_FREE, (4, None)]
_BOUNDS["blocked"] = [(-9, None), (12, None)]  # whatever lies squarely on the next place may hide a piece
_BOUNDS["crossed"] = [(-1, None), (2, None)]  # no trial is a heap, so this goes by the finder's own odds
# The finder knows the generator's decoys better than a home's. So many of the false proposals are fitted again as if
# it had been sure of them, and the other measures keep their weight.
_FOOLED, _FINDERS_MEASURES = 0.12, 4
_NAMED = ("card", "face-up tile", "tile")  # these have the namer's word to go by
_COUNTS: Bounds = (0.25, None)
# The finder's score and cover count, and the namer's framing; and trials hold few of the untaught pieces that must.
_NAMED_BOUNDS: list[Bounds] = [_FREE, _COUNTS, _COUNTS, _FREE, _FREE, _COUNTS, _FREE, _FREE, _FREE, (4, None)]
Weights = dict[str, Array]
Table = tuple[Sequence[tuple[str, Sequence[float]]], bool]  # each doubt's model and measures, and whether it is right


@dataclass
class Evidence:
    proposals: dict[str, list[tuple[Array, bool]]] = field(default_factory=lambda: defaultdict(list))  # by model
    tables: list[Table] = field(default_factory=list)


def _is_true(detection: Detection, marks: Iterable[Mark]) -> bool:
    def miss(mark: Mark) -> float:
        own = geometry.turned_like(detection.outline, mark.outline)
        return float(np.hypot(*(own - mark.outline).T).mean()) / geometry.size_of(mark.outline)

    near = (mark for mark in marks if np.hypot(*(mark.outline.mean(axis=0) - detection.centre)) < detection.size / 2)
    return any(miss(mark) < _NEAR + (mark.kind == "die") / 5 for mark in near)  # a round die's turn hardly shows


def gather(trials: Iterable[Trial]) -> Evidence:
    evidence, weigh = Evidence(), finder.presence
    for number, one in enumerate(trials):

        def noting(model: str, detections: Sequence[Detection], *measures: Array, one: Trial = one) -> Array:
            marks = [mark for mark in one.marks if mark.kind in _MARKED_AS.get(model, (model,))]
            rows = finder.measured(detections, *measures)
            evidence.proposals[model] += zip(rows, (_is_true(each, marks) for each in detections), strict=True)
            return weigh(model, detections, *measures)

        with patch.object(finder, "presence", noting):
            reading = reader_for(one.game).read(one.picture, one.pack)
            if one.game in ("refused", "tiles") and number % 3 == 0:
                lesson.pieces_in(lesson.survey_of(one.picture))
        if one.fair and reading.status != "empty" and all(doubt.model for doubt in reading.doubts):
            evidence.tables += parts_of(one, reading)
    return evidence


def parts_of(one: Trial, reading: Reading) -> list[Table]:
    """Each field that has doubts of its own, and then the rest. Where no game was laid, all is one wrong part."""
    fields, doubts = _FIELDS.get(one.game, {}) if one.answer else {}, defaultdict(list)
    for doubt in reading.doubts:
        doubts[fields.get(doubt.model.split()[-1])].append((doubt.model, doubt.measures))
    wrong = set(differences(one.answer, reading.table)) if one.answer else {"all"}
    if "sticks" in wrong:  # then which cards match is wrong too, however well they were read
        doubts.pop("cards", None)
    return [(own, name not in wrong if name else wrong <= {*fields.values()}) for name, own in doubts.items()]


def _best(start: Array, cost: Callable[[Array], tuple[float, Array]], bounds: Sequence[Bounds]) -> Array:
    stiffness = _STEADYING / (1 + np.abs(start)) ** 2

    def steadied(weights: Array) -> tuple[float, Array]:
        value, slope = cost(weights)
        return value + stiffness @ (weights - start) ** 2, slope + 2 * stiffness * (weights - start)

    return np.asarray(minimize(steadied, start, jac=True, method="L-BFGS-B", bounds=bounds).x)


def _padded(bounds: Sequence[Bounds], weights: Array) -> list[Bounds]:
    return [*bounds, *[_FREE] * (len(weights) - len(bounds))]


def fit_logistic(proposals: Sequence[tuple[Array, bool]], start: Array, bounds: Sequence[Bounds] = ()) -> Array:
    rows, true = np.array([(1, *row) for row, _ in proposals]), np.array([true for _, true in proposals])

    def cost(weights: Array) -> tuple[float, Array]:
        odds = rows @ weights
        return float((np.logaddexp(0, odds) - true * odds).sum()), (fitted.chance(odds) - true) @ rows

    return _best(start, cost, _padded(bounds, start))


def fit_doubts(tables: Sequence[Table], start: Weights, settled: Collection[str] = ()) -> Weights:
    """The `settled` models count, but keep their weights."""
    names = sorted({model for doubts, _ in tables for model, _ in doubts})
    ends = np.cumsum([len(start[name]) for name in names])
    every = [(number, model, measures) for number, (doubts, _) in enumerate(tables) for model, measures in doubts]
    rows, owners = np.zeros((len(every), ends[-1])), np.array([number for number, _, _ in every])
    for row, (_, model, measures) in zip(rows, every, strict=True):
        row[ends[names.index(model)] - len(measures) - 1 :][: len(measures) + 1] = (1, *measures)
    right = np.array([right for _, right in tables])
    bounds: list[Bounds] = []
    for name in names:
        free = _padded(_BOUNDS.get(name) or _BOUNDS.get(name.split()[0], ()), start[name])
        bounds += [(weight, weight) for weight in start[name]] if name in settled else free

    def cost(weights: Array) -> tuple[float, Array]:
        odds = rows @ weights
        surprise = np.bincount(owners, np.logaddexp(0, odds), len(tables)) + 1e-4  # less the logarithm of confidence
        slopes = np.where(right, 1, -1 / np.expm1(np.minimum(surprise, 50)))
        value = np.where(right, surprise, -np.log(-np.expm1(-surprise))).sum()
        return float(value), (slopes[owners] * fitted.chance(odds)) @ rows

    weights = _best(np.concatenate([start[name] for name in names]), cost, bounds)
    return dict(zip(names, np.split(weights, ends[:-1]), strict=True))


def _with_fooled_finder(proposals: Sequence[tuple[Array, bool]]) -> list[tuple[Array, bool]]:
    rng = np.random.default_rng(0)
    true, false = ([row for row, is_true in proposals if is_true == wanted] for wanted in (True, False))
    fooled = [row for row in false if true and rng.random() < _FOOLED]
    sure = [true[rng.integers(len(true))][:_FINDERS_MEASURES] for _ in fooled]
    return [*proposals, *((np.r_[said, row[len(said) :]], False) for said, row in zip(sure, fooled, strict=True))]


def refitted(evidence: Evidence) -> Weights:
    start = fitted.models()
    singly = {
        model: fit_logistic(_with_fooled_finder(proposals), start[model], _NAMED_BOUNDS)
        if model in _NAMED
        else fit_logistic(proposals, start[model], _BOUNDS.get(model, ()))
        for model, proposals in evidence.proposals.items()
    }
    return start | fit_doubts(evidence.tables, start | singly, settled=singly) | singly


def save(weights: Weights) -> None:
    lines = (f"  {json.dumps(name)}: {json.dumps(np.round(row, 3).tolist())}" for name, row in sorted(weights.items()))
    weights_file("fitted.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=TABLES)
    parser.add_argument("--boxes", type=int, default=BOXES)
    parser.add_argument("--cards", type=int, default=CARDS)
    args = parser.parse_args()
    found = gather(map(trial, range(args.tables)))
    found.proposals[naming.MODEL] = [call for box in range(args.boxes) for call in naming.close_calls(box)]
    found.proposals[patterns.MODEL] = [call for card in range(args.cards) for call in patterns.close_calls(card)]
    save(refitted(found))
