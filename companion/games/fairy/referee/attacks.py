"""The night: a face-down tile names a target, and dice are thrown at it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from companion.games.common import messages as shared
from companion.games.common.events import forcing
from companion.games.fairy import rules
from companion.games.fairy.messages import notices
from companion.games.fairy.referee.scene import FairyHypothesis, grids_of, scene_of
from companion.games.fairy.rules import events
from companion.games.grid import Cell
from companion.games.refereeing.arms import Visit
from companion.games.refereeing.hypotheses import DOUBTED, UNWITNESSED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Foul, Question, Remark, instead, marked
from companion.games.refereeing.throws import HARDLY_A_DIE, in_hand
from companion.vision.dice import values
from companion.vision.geometry import size_of
from companion.vision.reading import Piece
from companion.words.message import Message

# Costs, in nats:
NO_MARKER = (4.0, 9.0)  # of passing over a faint back that touches a tile, and a plain one
IDLE_THROW = 5.0  # dice are thrown at nothing
STILL_ROLLING = 2.5  # dice that seem to lie still were caught in a frozen picture
OTHER_FACE = 2.0  # a doubtful die shows its next likeliest number


def aimed(hypothesis: FairyHypothesis, observation: Observation) -> Iterator[FairyHypothesis]:
    scene, state = scene_of(hypothesis), hypothesis.state
    found, owners = scene.in_view(observation), {plot: state.plots.index(plot) for plot in state.plots}
    markers = scene.markers.still_lying(observation, found)
    new = markers.arrived(observation, found, {plot: state.plants[owner] for plot, owner in owners.items()})
    hypothesis = hypothesis.with_seen(replace(scene, markers=markers))
    if any(
        observation.covered(back.outline, size_of(back.outline) / 2) or (back.faint and observation.arm_may_leave)
        for back, _, _ in new
    ):
        yield hypothesis.with_pending()
        return
    passed_over = hypothesis.with_seen(replace(scene, markers=markers.after(observation, found)))
    if not new:
        yield passed_over
        return
    back, plot, cell = new[0]
    taken = hypothesis.with_seen(
        replace(scene, markers=markers.marking(back, plot, found[plot]).after(observation, found))
    )
    attack, arms = state.night and state.night.attack, observation.reached(back.outline)
    if attack and attack.target == (owners[plot], cell) and (attack.hit or not attack.thrown):
        yield taken  # it was only nudged, or a tap has named it already
        return
    event = events.Target(owners[plot], *cell)
    error = hypothesis.objection(event)
    is_target = cell in state.plants[event.plant].targets()
    if error and (error.code == "target" or not is_target or (error.code == "closed" and state.owners_known)):
        foul = Foul(
            error.message,
            notices.TakeMarkerAway(),
            (events.Target(event.plant, *cell, force=True),),
            marked([back.outline], "remove"),
        )
        yield hypothesis if back.faint else hypothesis.with_foul(foul)  # a faint one is too little to accuse anyone on
        return
    yield from _targeted(taken.with_cost(UNWITNESSED * (not arms)), event, arms[0] if arms else None)
    yield passed_over.with_cost(NO_MARKER[not back.faint])


def thrown(hypothesis: FairyHypothesis, observation: Observation) -> Iterator[FairyHypothesis]:
    scene, state = scene_of(hypothesis), hypothesis.state
    grids = grids_of(scene.in_view(observation))
    attack = state.night.attack if state.night and not state.over else None
    dice = [] if scene.dice.observation is observation else scene.dice.thrown(observation, grids)
    if dice and (
        in_hand(dice, observation)
        or (observation.arm_may_leave and observation.looks < 2 and len(dice) != (attack and attack.dice_left))
    ):
        yield hypothesis.with_pending()
        return
    settled = hypothesis.with_seen(replace(scene, dice=scene.dice.settled(observation, grids), idle_throw=()))
    spent = (
        attack and attack.thrown and (attack.dice_left == 0 or (attack.dice_left is None and not scene.markers.in_use))
    )
    roll, sure = events.Roll(tuple(values(dice))), not any(die.doubt for die in dice)
    if not dice or (
        hypothesis.steps[-1].tapped and hypothesis.steps[-1].events[-1:] in ((roll,), (forcing(roll),))
    ):  # typed already
        yield (
            hypothesis
            if hypothesis.pending
            else settled.with_seen(replace(scene_of(settled), idle_throw=scene.idle_throw))
        )
    elif attack is None or attack.target is None or spent:
        if hypothesis.pending:  # the marker that they were thrown at may be under a hand
            yield hypothesis
        else:
            yield settled.with_seen(replace(scene_of(settled), idle_throw=roll.dice)).with_cost(IDLE_THROW * sure)
    elif error := hypothesis.objection(roll):
        marks = marked(die.outline for die in dice)
        yield hypothesis.with_foul(Foul(error.message, notices.RollAgain(), (forcing(roll),), marks))
    else:
        unwitnessed = 0 if observation.visits or observation.photo else DOUBTED if attack.thrown else UNWITNESSED
        cost = max(DOUBTED * (not sure), unwitnessed)
        yield from _rolled(settled.with_cost(cost), dice, attack.needs)
        if observation.visits:
            yield hypothesis.with_cost(cost + STILL_ROLLING)


def was_hit(hypothesis: FairyHypothesis, owner: int, cell: Cell) -> bool:
    """By a die, and not yet seen to leave; the next target or dawn may have taken it out of the game already."""
    for step in reversed(hypothesis.steps[-6:]):
        rolled = step.after.last_roll
        if rolled and rolled is not step.before.last_roll and rolled.attack.target == (owner, cell):
            return rolled.attack.hit
        if any(isinstance(event, events.Grow) and (event.plant, event.cell) == (owner, cell) for event in step.events):
            break
    return False


def pruned_unseen(hypothesis: FairyHypothesis, owner: int, gone: frozenset[Cell]) -> FairyHypothesis | None:
    """An end has left, and either the dice or the marker went unseen."""
    plant, night, throw = hypothesis.state.plants[owner], hypothesis.state.night, scene_of(hypothesis).idle_throw
    attack = night.attack if night else None
    for cell, needs in plant.targets(hypothesis.state.joined_only).items():
        if gone != plant.tiles.keys() - plant.pruned(cell).tiles.keys():
            continue
        if attack and attack.target == (owner, cell) and not attack.thrown:
            remark: Message = notices.DiceUnseen()
        elif max(throw, default=0) >= needs and not hypothesis.objection(events.Target(owner, *cell, force=True)):
            remark = notices.MarkerUnseen()
            hypothesis = hypothesis.played(events.Target(owner, *cell)).with_move_line(
                "target", kind=plant.tiles[cell].kind, needs=needs
            )
            hypothesis = hypothesis.played(events.Roll(throw)).with_move_line("roll", dice=list(throw), prunes=True)
            hypothesis = hypothesis.with_seen(replace(scene_of(hypothesis), idle_throw=()))
        else:
            return None
        return (
            hypothesis.with_cost(DOUBTED)
            .played(events.Prune())
            .with_move_line("prune", kind=plant.tiles[cell].kind)
            .with_remark(Remark(remark))
        )
    return None


def remain(hypothesis: FairyHypothesis) -> bool:
    return _count(hypothesis) < len(hypothesis.state.plants) and bool(
        hypothesis.state.night and hypothesis.state.night.waiting
    )


def are_over(hypothesis: FairyHypothesis) -> bool:
    """With nobody's attack checked, it is when there have been as many attacks as players."""
    state, night = hypothesis.state, hypothesis.state.night
    if night is None or night.ordered or night.prizes or state.over or state.aims_each_die:
        return False
    if night.attack and (night.attack.hit or not night.attack.thrown or scene_of(hypothesis).markers.in_use):
        return False
    # A caterpillar's meal shows the morning by itself.
    return _count(hypothesis) >= len(state.plants) and not rules.apply(state, events.Dawn()).eaten


def _count(hypothesis: FairyHypothesis) -> int:
    """Of tonight's targets that were rolled at or pruned."""
    tonight = [
        event for step in hypothesis.steps if step.after.round == hypothesis.state.round for event in step.events
    ]
    aims = [
        isinstance(event, events.Target)
        for event in tonight
        if isinstance(event, events.Target | events.Roll | events.Prune)
    ]
    return sum(first and not second for first, second in pairwise(aims))


def _targeted(hypothesis: FairyHypothesis, event: events.Target, arm: Visit | None) -> Iterator[FairyHypothesis]:
    """By each player whose attack it may be. Those who are tied to go first are as likely as each other."""
    dusk = hypothesis.state if hypothesis.state.night else hypothesis.played(events.Nightfall()).state
    tied = [player for player in (dusk.night.tied if dusk.night else ()) if player != event.plant]
    choices: list[tuple[int | None, FairyHypothesis]] = [(None, hypothesis)]
    if tied:
        choices = [
            (player, hypothesis.with_cost(hypothesis.seats.cost(player, arm.bearing) if arm else 0)) for player in tied
        ]
    elif (turn := hypothesis.played(event).state.turn) is not None:
        rivals = [player for player in range(len(dusk.plants)) if player != event.plant or player == turn]
        choices = [
            (None if player == turn else player, moved) for player, moved in hypothesis.movers(arm, turn, rivals)
        ]
    for player, moved in choices:
        moved = moved.played(events.Target(event.plant, *event.cell, player))
        plant = moved.state.plants[event.plant]
        yield moved.with_move_line(
            "target", kind=plant.tiles[event.cell].kind, needs=plant.needs(event.cell, dusk.joined_only)
        )


def _rolled(hypothesis: FairyHypothesis, dice: Sequence[Piece], needs: int) -> Iterator[FairyHypothesis]:
    """It asks only about a die on which the outcome hangs. One that can hardly be made out may show anything."""

    def showing(faces: Sequence[int]) -> FairyHypothesis:
        return hypothesis.played(events.Roll(tuple(faces))).with_move_line(
            "roll", dice=list(faces), prunes=max(faces) >= needs
        )

    doubtful = [
        die
        for die in dice
        if die.doubt and (die.confidence < HARDLY_A_DIE or max(int(die.label), int(die.rival or 0)) >= needs)
    ]
    if not doubtful or any(int(die.label) >= needs for die in dice if not die.doubt):
        yield showing(values(dice))
        return
    die, others = doubtful[0], values(other for other in dice if other is not doubtful[0])
    answers = tuple(instead(shared.Number(face), events.Roll(tuple(sorted([*others, face])))) for face in range(1, 7))
    yield showing(values(dice)).with_question(Question(notices.WhatDieShows(), answers, marked([die.outline])))
    if die.rival:
        yield showing(sorted([*others, int(die.rival)])).with_cost(OTHER_FACE)
