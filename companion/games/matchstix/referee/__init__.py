"""Follows a game of Matchstix: the sticks' changes are actions, take-backs or fouls, and new cards are claims."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.games.common import messages as shared
from companion.games.engine import Illegal, Json
from companion.games.matchstix.messages import notices, rulings
from companion.games.matchstix.referee import claims
from companion.games.matchstix.referee.actions import MatchstixHypothesis, Scene, arms_of, made, ways
from companion.games.matchstix.referee.observed import ObservedSticks, observe_first, observe_next, strip
from companion.games.matchstix.rules import State, atlas
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.events import Act, FixStick, Table, as_sticks, read_stick
from companion.games.matchstix.rules.layout import STICKS, Action, Layout
from companion.games.matchstix.rules.state import Acted
from companion.games.refereeing.hypotheses import DOUBTED, UNWITNESSED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Answer, Foul, Question, Remark, instead, marked, whose_turn
from companion.games.refereeing.registration import looks_the_same, unit
from companion.vision.arrays import Array
from companion.vision.geometry import SQUARE, size_of
from companion.vision.reading import Reading

HAND_ROOM = 0.2  # stick lengths round a change that must be clear of arms: the stick may still be between the fingers
FEWEST_TO_JOIN = 3  # sticks; fewer are a line that is being laid out
SIDE_PLACES = 12  # where spare sticks have lately lain
REVISION_COST = 2.5  # nats: the last action is made another way
PUT_BACK = notices.PutSticksBack()


def explain(hypotheses: Sequence[MatchstixHypothesis], observation: Observation) -> Iterator[MatchstixHypothesis]:
    best = hypotheses[0]
    scene = best.seen or Scene()
    cards = scene.cards.after(observation)
    if observation.photo and observation.reading.hidden and len(observation.reading.of_kind("stick")) < STICKS:
        return
    if not scene.begun and not best.steps:
        hypotheses = [best := _opening(best.with_seen(replace(scene, cards=cards)), observation)]
        scene = best.seen or scene
        if not scene.begun:
            yield best
            return
    elif not scene.begun:  # it began by taps
        hypotheses = [best := best.with_seen(scene := Scene(cards=scene.cards, begun=True))]
    observed = observe_next(
        observation, scene.sticks.layout if scene.sticks else best.state.layout, scene.sticks, list(scene.side)
    )
    for hypothesis in hypotheses:
        hypothesis = hypothesis.with_seen(replace(hypothesis.seen or scene, cards=cards)).with_pending(cards.waiting)
        shown = _shown(hypothesis, observed) if observed else hypothesis.state.layout
        early = [card for card in cards.new if observed and claims.came_first(card, hypothesis.state, shown, observed)]
        for claimed in claims.made(hypothesis, early, observed):
            for moved in _explained(claimed, observed, shown) if observed and not claimed.state.over else [claimed]:
                yield from claims.made(moved, [card for card in cards.new if card not in early], observed)


def carry_on(hypothesis: MatchstixHypothesis, observation: Observation) -> MatchstixHypothesis:
    observed = observe_first(observation)
    if observed is None or len(observed.layout) > STICKS:
        raise Illegal(notices.NoShapeToCarryOn())
    return _settled(hypothesis.played(Table(as_sticks(observed.layout))), observed)


def worth_asking(state: State) -> Hashable:
    return state.turn, state.actions, tuple(claim.player for claim in state.scored)


def watched(seen: Scene) -> list[Array]:
    return [seen.sticks.outline(stick) for stick in seen.sticks.layout] if seen.sticks else []


def grids(state: State, seen: Scene) -> list[Array | None]:
    return [seen.sticks.grid if seen.sticks else None]


def table(state: State, seen: Scene, reading: Reading) -> Json:
    """The game's own layout stands in for a doubtful reading of it."""
    if reading.status == "ok" or seen.sticks is None:
        return reading.table
    cards = [
        {"sticks": sticks.sticks_json(card.pattern), "matches": sticks.matches(state.layout, card.pattern)}
        for card in seen.cards.lying
    ]
    return {"sticks": sticks.sticks_json(state.layout), "spare": STICKS - len(state.layout), "cards": cards}


def _opening(hypothesis: MatchstixHypothesis, observation: Observation) -> MatchstixHypothesis:
    """Waits for the starting line, unless the family is evidently playing on from some other shape."""
    observed, line, scene = observe_first(observation), hypothesis.state.layout, hypothesis.seen or Scene()
    if observed is None or len(observed.layout) > STICKS or (observation.reading.hidden and observation.arm_in_view):
        return hypothesis
    if sticks.matches(observed.layout, line):
        return hypothesis.with_seen(replace(scene, begun=True, sticks=None))
    if observation.photo:
        return _joined(hypothesis, observed)
    earlier = scene.sticks
    then = earlier and observe_next(observation, earlier.layout, earlier, [spare.centre for spare in earlier.spares])
    if earlier and then and len(earlier.layout) >= FEWEST_TO_JOIN and ways(earlier.layout, then.layout, most=1):
        was, now = (atlas.distance(layout, line) or 0 for layout in (earlier.layout, then.layout))
        if now >= was:
            return _joined(hypothesis, earlier)
    remark = Remark(notices.LayLineToStart(len(line)))
    return (
        hypothesis.with_seen(replace(scene, sticks=observed))
        .with_remark(remark)
        .with_pending(observation.reading.status != "ok")
    )


def _joined(hypothesis: MatchstixHypothesis, observed: ObservedSticks) -> MatchstixHypothesis:
    joined = _settled(hypothesis.played(Table(as_sticks(observed.layout))), observed)
    return joined if joined.state.solo else joined.with_question(whose_turn(joined.state.setup.players))


def _shown(hypothesis: MatchstixHypothesis, observed: ObservedSticks) -> Layout:
    """The game's layout with what the camera has seen change, so that the family's corrections stand."""
    known, earlier = hypothesis.state.layout, hypothesis.seen and hypothesis.seen.sticks
    if earlier:
        return (known | (observed.layout - earlier.layout)) - (earlier.layout - observed.layout)
    corrected = {read_stick(event.stick) for event in hypothesis.taps if isinstance(event, FixStick)}
    return (observed.layout - corrected) | (known & corrected)


def _explained(
    hypothesis: MatchstixHypothesis, observed: ObservedSticks, shown: Layout
) -> Iterator[MatchstixHypothesis]:
    state, observation, scene = hypothesis.state, observed.observation, hypothesis.seen or Scene()
    changed, found = shown ^ state.layout, [] if observed.askew else ways(state.layout, shown)
    outlines = [*map(observed.outline, changed), *(strip(piece.outline) for piece in observed.askew)]
    room = HAND_ROOM * unit(observed.grid, min(observed.layout or state.layout)[:2])
    in_hand = bool(outlines) and scene.sticks is not None and observed.count < scene.sticks.count
    hidden = outlines + [np.array(mark.outline) for mark in (hypothesis.foul.marks if hypothesis.foul else ())]
    unfinished = (observation.arm_in_view and (in_hand or observed.unseen)) or (
        observation.arm_may_leave and outlines and not found
    )
    if unfinished or any(observation.covered(outline, room) for outline in hidden):
        yield hypothesis.with_pending()
        return
    if not outlines:
        yield _settled(hypothesis, observed)
        return
    doubtful, witnessed = in_hand or changed & observed.doubted, any(map(observation.reached, outlines))
    hypothesis, moves = (
        hypothesis.with_cost(DOUBTED if doubtful else UNWITNESSED * (not witnessed)),
        list[MatchstixHypothesis](),
    )
    if shown == state.previous and found:
        yield from _put_back(hypothesis, found[0][0], observed)
        return
    # A stick that was carried out of the picture, and counted as removed, was only being thought about.
    returned = scene.stick_away and shown > state.layout and observed.count == STICKS
    if hypothesis.last and isinstance(hypothesis.last.events[-1], Act) and not observed.askew:
        back = hypothesis.taken_back().with_cost(REVISION_COST * (not returned))
        moves += made(back, ways(back.state.layout, shown, most=1), observed, in_turn=True) if found else []
    moves += made(hypothesis.with_cost(REVISION_COST * returned), found, observed)
    for moved in moves:
        removed = isinstance(moved.state.last, Acted) and moved.state.last.kind == "remove"
        yield _settled(moved, observed, stick_away=removed and _one_has_left_the_picture(scene.sticks, observed))
    if not moves and observation.photo and sticks.in_one_piece(observed.layout) and len(observed.layout) <= STICKS:
        yield _joined(hypothesis, observed)
    elif not moves:
        yield hypothesis.with_foul(_foul(hypothesis, shown, observed))


def _put_back(
    hypothesis: MatchstixHypothesis, action: Action, observed: ObservedSticks
) -> Iterator[MatchstixHypothesis]:
    """Either the last action is being taken back, or this one undoes it, which is not allowed."""
    state, last, arm = hypothesis.state, hypothesis.last, next(iter(arms_of(action, observed)), None)
    player, sure = hypothesis.seats.whose(arm.bearing) if arm else (None, False)
    text, foul = (notices.WasTakenBack(), _foul(hypothesis, action.after(state.layout), observed))
    if last is None or not isinstance(state.last, Acted) or not isinstance(last.events[-1], Act) or hypothesis.foul:
        yield hypothesis.with_foul(foul)
    elif sure and player != state.last.player and not (hypothesis.seen and hypothesis.seen.stick_away):
        yield hypothesis.with_foul(foul).with_question(Question(text, (instead(shared.Yes()), Answer(shared.No()))))
    else:
        remark = Remark(notices.TakenBack())
        yield _settled(hypothesis.taken_back(), observed).with_remark(remark)


def _one_has_left_the_picture(earlier: ObservedSticks | None, observed: ObservedSticks) -> bool:
    """Not if something has changed among the spares: two that lie close together may be read as one."""
    if earlier is None or earlier.count != STICKS or observed.count >= STICKS:
        return False
    around = (spare.centre + SQUARE * size_of(spare.outline) for spare in earlier.spares)
    return all(looks_the_same(earlier.observation.picture, observed.observation.picture, place) for place in around)


def _settled(
    hypothesis: MatchstixHypothesis, observed: ObservedSticks, stick_away: bool = False
) -> MatchstixHypothesis:
    scene = hypothesis.seen or Scene()
    same_view = scene.sticks and observed.observation.lies_over(scene.sticks.observation)
    side = (*(scene.side if same_view else ()), *(spare.centre for spare in observed.spares))[-SIDE_PLACES:]
    away = stick_away or (scene.stick_away and observed.count < STICKS)
    return hypothesis.with_foul(None).with_seen(Scene(observed, scene.cards, side, away, begun=True))


def _foul(hypothesis: MatchstixHypothesis, shown: Layout, observed: ObservedSticks) -> Foul:
    if observed.askew:
        marks = marked(strip(piece.outline) for piece in observed.askew)
        return Foul(notices.NotSquare(), notices.TurnStick(), (), marks)
    lifted, laid = sorted(hypothesis.state.layout - shown), sorted(shown - hypothesis.state.layout)
    marks = marked(map(observed.outline, lifted), "restore") + marked(map(observed.outline, laid), "remove")
    if len(shown) > STICKS:
        return Foul(notices.MoreThanSix(), PUT_BACK, (), marks)
    event = Act.of(Action(next(iter(lifted), None), next(iter(laid), None)))
    if len(lifted) <= 1 and len(laid) <= 1 and (error := hypothesis.objection(event)):
        return Foul(error.message, PUT_BACK, (Act(event.lift, event.lay, force=True),), marks)
    why = notices.TooMuchChanged() if sticks.in_one_piece(shown) else rulings.Broken()
    return Foul(why, PUT_BACK, (Table(as_sticks(shown)),), marks)
