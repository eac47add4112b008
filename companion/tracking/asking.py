"""When likely histories differ in something that matters, the question that tells them apart."""

from collections.abc import Hashable, Sequence

from companion.games.interface.game import AnyGame
from companion.games.refereeing.questions import Answer, Question, instead, marked
from companion.tracking import messages
from companion.tracking.history import History, Step, shared_steps
from companion.tracking.observation import Observation
from companion.words.message import Message, first_sentence, sentences

MOST_ANSWERS = 6


def rivals(game: AnyGame, histories: Sequence[History], now: Observation, asked_until: int) -> list[History]:
    """The best first, and then each that is worth asking about. No parting before step `asked_until` is."""
    stakes, (best, *others) = game.equipment.referee.stakes, histories
    found: dict[Hashable, History] = {stakes(best.state): best}
    for other in others:
        siblings = other.parent == best.parent and other.news != best.news
        unasked = shared_steps(best.steps, other.steps) >= asked_until and not best.foul
        if other.cost < best.cost + now.priors.ambiguous and not other.foul and (siblings or unasked):
            found.setdefault(stakes(other.state), other)
    choices = list(found.values())[:MOST_ANSWERS]
    just_now = all(other.parent == best.parent for other in choices) or len(best.steps) <= parting(choices) + 1
    next_arm_tells = now.visits and just_now and len({choice.state.turn for choice in choices}) > 1
    return [best] if next_arm_tells and not (best.foul or game.rules.outcome(best.state)) else choices


def parting(choices: Sequence[History]) -> int:
    return min(shared_steps(choices[0].steps, other.steps) for other in choices)


def own_choices(choices: Sequence[History]) -> list[tuple[Message, Message]]:
    """The game's own question with each one's answer, if they all part over one of its choices."""
    first = parting(choices)
    own = [step.move.choice for choice in choices for step in choice.steps[first:][:1] if step.move.choice]
    return own if len(own) == len(choices) and len({text for text, _ in own}) == 1 else []


def question(game: AnyGame, choices: Sequence[History]) -> Question:
    best, first, own, answers = choices[0], parting(choices), own_choices(choices), []
    for at, choice in enumerate(choices):
        label = own[at][1] if own else announced(game, choice.steps[first:])
        events = [event for step in choice.steps[first:] for event in step.events]
        seat = next((step.seat for step in choice.steps[first:]), None)
        answers.append(Answer(label) if choice is best else instead(label, *events, seat=seat))
    uses = best.steps[first].move.uses if own else None
    thing = best.sight.things.get(uses[0]) if uses and best.sight else None
    marks = marked([thing.outline]) if thing and thing.outline is not None else ()
    return Question(own[0][0] if own else messages.WhatHappened(), tuple(answers), marks, len(best.steps) > first)


def announced(game: AnyGame, steps: Sequence[Step]) -> Message:
    """The first sentence of what each step announces."""
    said = (game.views.announce(step.before, step.events[-1], step.after) for step in steps)
    return sentences(*map(first_sentence, said)) or messages.NoMoveMade()
