"""Fitting recovers odds that are known, and its tables have the answers that they claim."""

import numpy as np
import pytest

from calibration.fitting import odds, trials
from calibration.training import episodes
from companion.vision.networks import fitted
from companion.vision.reading import Doubt, Reading
from companion.words.message import NOTHING


def test_the_odds_of_presence_are_recovered():
    rng, true = np.random.default_rng(0), np.array([-1, 2, -0.5])
    rows = rng.normal(0, 1, (4000, 2))
    present = rng.random(4000) < fitted.chance(true[0] + rows @ true[1:])
    assert odds.fit_logistic(list(zip(rows, present, strict=True)), np.zeros(3)) == pytest.approx(true, abs=0.15)


def test_each_doubts_risk_is_recovered_from_whole_tables_alone():
    rng, true, tables = np.random.default_rng(0), {"grave": (-1, 1.5), "idle": (-5, 0)}, []
    for _ in range(4000):
        doubts = [(name, (rng.normal(),)) for name in rng.choice(list(true), 3)]
        risks = [fitted.chance(true[name][0] + true[name][1] * measure) for name, (measure,) in doubts]
        tables.append((doubts, bool((rng.random(3) > risks).all())))
    weights = odds.fit_doubts(tables, dict.fromkeys(true, np.array([-3.0, 0])))
    assert weights["grave"] == pytest.approx(true["grave"], abs=0.2)
    assert fitted.chance(weights["idle"][0]) < 0.02


@pytest.mark.parametrize(("dice", "right"), [([2], [True, False]), ([3], [False, False])])
def test_a_die_is_not_blamed_for_a_misread_plant(dice, right):
    doubts = tuple(Doubt("unclear", NOTHING, model, (1.0,)) for model in ("torn die", "torn plant"))
    base = {"tiles": [{"col": 0, "row": 0, "kind": "base", "buds": "N"}], "points": 0, "thorns": 0}
    trial = trials.Trial("fairy", None, None, {"plants": [base], "dice": [2]}, (), True)
    parts = odds.parts_of(trial, Reading(None, "ok", table={"plants": [], "dice": dice}, doubts=doubts))
    assert parts == [([(doubt.model, (1.0,))], is_right) for doubt, is_right in zip(doubts, right, strict=True)]


@pytest.mark.parametrize(
    ("number", "field", "kind"), [(1, "cells", "cell"), (11, "cells", "tile"), (13, "dice", "die")]
)
def test_a_trials_answer_has_every_piece_that_was_laid(number, field, kind):
    trial = trials.trial(number)
    assert 0 < len(trial.answer[field]) <= sum(mark.kind == kind for mark in trial.marks)


@pytest.mark.parametrize("seed", range(12))
def test_an_episode_shows_each_piece_more_than_once_and_what_is_no_piece_once(seed):
    truths = np.array([truth for _, truth in episodes.episode(np.random.default_rng(seed))])
    _, first, views = np.unique(truths[:, episodes.PIECE], return_index=True, return_counts=True)
    assert (views > 1).tolist() == (truths[first, episodes.FRAMED] == 1).tolist()
