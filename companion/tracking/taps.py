"""What the family's taps mean for the camera: it neither overturns them nor counts them again."""

from dataclasses import replace

from companion.games.interface.game import AnyGame
from companion.games.refereeing.layouts import Place
from companion.tracking.history import OVERRULED, History, Step, shared_steps


def heeded(game: AnyGame, history: History, steps: tuple[Step, ...]) -> History:
    """The history with the game's steps as they now stand. Where that changed the look, what was read is overruled."""
    referee, state = game.equipment.referee, steps[-1].after if steps else game.rules.start(history.state.setup)
    kept, was, now = shared_steps(history.steps, steps), referee.look(history.state), referee.look(state)
    excused, read = dict(history.excused), history.sight.evidence if history.sight else {}
    for place in was.keys() | now.keys():
        if was.get(place) != now.get(place):
            value = read[place].value if place in read else excused.get(place, (was.get(place),))[0]
            excused[place] = value, OVERRULED
    played = steps[kept:] if kept == len(history.steps) else ()
    awaited, behind = history.awaited if played else (), set[Place]()
    for step in played:
        event, before, after = next(reversed(step.events), None), referee.look(step.before), referee.look(step.after)
        if step.tapped and event and [*game.lines(step.before, event, step.after)]:
            awaited = (
                tuple((*thing, step.before.turn) for thing in referee.shows(step.before, event).items()) or awaited
            )
            behind |= {place for place in before.keys() | after.keys() if before.get(place) != after.get(place)}
    firm = tuple(replace(step, tapped=True) for step in steps[kept:])
    return replace(
        history,
        state=state,
        steps=(*history.steps[:kept], *firm),
        cost=0.0,
        excused=excused,
        behind=history.behind | behind,
        awaited=awaited,
        opening=None if was != now else history.opening,
    )
