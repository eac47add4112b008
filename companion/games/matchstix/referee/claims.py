"""Each card that comes is checked once, and credited to the player from whose side it came."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.common import messages as shared
from companion.games.common.events import forcing
from companion.games.matchstix import rules
from companion.games.matchstix.messages import notices
from companion.games.matchstix.referee.actions import MatchstixHypothesis
from companion.games.matchstix.referee.cards import Card
from companion.games.matchstix.referee.observed import ObservedSticks
from companion.games.matchstix.rules import State
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.events import Act, Claim, Face, OpenCards, as_sticks
from companion.games.matchstix.rules.layout import STICKS, Layout, Pattern
from companion.games.matchstix.rules.state import Claimed
from companion.games.matchstix.view.words import describe_miss
from companion.games.refereeing.questions import Answer, Question, Remark, instead, marked, playing
from companion.words.message import sentences

FEWEST_READ = 4  # strokes
RIVAL_OWNERS = 2.5  # nats by which another player's seat may fit the arm worse, and still be kept in mind
UNREAD = notices.CardUnread()


def came_first(card: Card, state: State, shown: Layout, observed: ObservedSticks) -> bool:
    """A card counts against the layout as it was when the card came, though a stick has moved since."""
    observation, arm = observed.observation, card.arm
    was, now = (sticks.matches(layout, card.pattern, state.mirror) for layout in (state.layout, observed.layout))
    arms = [arm for stick in shown ^ state.layout for arm in observation.reached(observed.outline(stick))[:1]]
    return was and not now and not observation.photo and (arm is None or all(arm.start <= other.end for other in arms))


def made(
    hypothesis: MatchstixHypothesis, cards: Sequence[Card], observed: ObservedSticks | None
) -> list[MatchstixHypothesis]:
    if hypothesis.state.solo:
        return [_open_cards(hypothesis)]
    hypotheses = [hypothesis]
    for card in cards:
        pattern = _with_benefit_of_doubt(card, hypothesis.state)
        if (
            hypothesis.foul
            and hypothesis.seen
            and not sticks.matches(hypothesis.state.layout, pattern, hypothesis.state.mirror)
        ):
            lying = tuple(
                other for other in hypothesis.seen.cards.lying if other is not card
            )  # until the sticks are right
            scene = replace(hypothesis.seen, cards=replace(hypothesis.seen.cards, lying=lying))
            hypotheses = [later.with_seen(scene) for later in hypotheses]
            continue
        hypotheses = [
            later.with_cost(cost)
            if _is_old(hypothesis, card, pattern, player)
            else _claimed(later.with_cost(cost), card, pattern, player, observed)
            for later in hypotheses
            for player, cost in _owners(later, card)
        ]
    return hypotheses


def _owners(hypothesis: MatchstixHypothesis, card: Card) -> list[tuple[int, float]]:
    """With no arm to go by: players lay cards on their own side."""
    seats, arm = hypothesis.seats, card.arm
    likeliest, _ = seats.whose(arm.bearing if arm else card.observation.bearing(card.piece.centre))
    people = [player for player in range(len(seats.arms)) if player not in hypothesis.robots]
    if arm is None or likeliest is None:
        return [(next(player for player in (likeliest, hypothesis.state.turn, *people) if player in people) or 0, 0.0)]
    costs = {player: seats.cost(player, arm.bearing) for player in people}
    least = min(costs.values())
    return [(player, cost - least) for player, cost in costs.items() if cost < least + RIVAL_OWNERS]


def _claimed(
    hypothesis: MatchstixHypothesis, card: Card, pattern: Pattern, player: int, observed: ObservedSticks | None
) -> MatchstixHypothesis:
    state, marks = hypothesis.state, marked([card.piece.outline])
    matches = sticks.matches(state.layout, pattern, state.mirror)
    points = None if pattern in state.known else card.piece.number  # what the family has said stands
    event = Claim(player, as_sticks(pattern[:STICKS]), points)
    if len(pattern) > STICKS:
        return hypothesis.with_passing_line("claim", player=player, matches=False).with_question(
            Question(UNREAD, (Answer(shared.No()), playing(notices.MatchesAnswer(), Claim(player))), marks)
        )
    if error := hypothesis.objection(event):
        answers = (Answer(notices.DontCount()), playing(notices.Count(), forcing(event)))
        return hypothesis.with_passing_line("claim", player=player, matches=matches).with_question(
            Question(sentences(error.message, notices.CountAnyway()), answers, marks)
        )
    hypothesis = hypothesis.played(event).with_move_line("claim", player=player, matches=matches)
    if not matches:
        hypothesis = hypothesis.with_remark(_miss(state, frozenset(pattern), card, observed))
    if card.piece.doubt:
        answers = (
            (Answer(notices.MatchesAnswer()), instead(shared.No()))
            if matches
            else (Answer(shared.No()), instead(notices.MatchesAnswer(), Claim(player)))
        )
        hypothesis = hypothesis.with_question(Question(UNREAD, answers, marks))
    if (card.arm is None or not any(hypothesis.seats.arms)) and len(state.hands) - len(hypothesis.robots) > 1:
        bearing = card.arm.bearing if card.arm else card.observation.bearing(card.piece.centre)
        owners = (
            instead(shared.Name(name), Claim(p, event.sticks, points, force=matches or None), seat=(p, bearing))
            for p, name in enumerate(state.setup.players)
        )
        hypothesis = hypothesis.with_question(Question(notices.WhoseCard(), tuple(owners), marks, lasting=matches))
    return hypothesis


def _open_cards(hypothesis: MatchstixHypothesis) -> MatchstixHypothesis:
    """Solo: the cards lie open all along, and one scores as soon as the sticks match it."""
    showing = (
        {card.pattern for card in hypothesis.seen.cards.lying if len(card.pattern) <= STICKS}
        if hypothesis.seen
        else set()
    )
    lying = sorted(showing - {claim.card for claim in hypothesis.state.scored})
    if lying and lying != sorted(hypothesis.state.open_cards) and not hypothesis.state.over:
        hypothesis = hypothesis.played(OpenCards(tuple(Face(as_sticks(card)) for card in lying)))
    for card in lying:
        if sticks.matches(hypothesis.state.layout, card, hypothesis.state.mirror) and rules.may_score(
            hypothesis.state, 0
        ):
            hypothesis = hypothesis.played(Claim(sticks=as_sticks(card))).with_move_line(
                "claim", player=0, matches=True
            )
    return hypothesis


def _is_old(hypothesis: MatchstixHypothesis, card: Card, pattern: Pattern, player: int) -> bool:
    """Shown again on its way to the player's pile, or seen again with no hand to have brought it."""
    acted = False
    for step in reversed(hypothesis.steps):
        acted = acted or any(isinstance(event, Act) for event in step.events)
        claimed = step.after.last if step.after.last is not step.before.last else None
        if (
            isinstance(claimed, Claimed)
            and claimed.card == pattern
            and ((claimed.matches and card.arm is None) or (not acted and claimed.player == player))
        ):
            return True
    return False


def _miss(state: State, pattern: Layout, card: Card, observed: ObservedSticks | None) -> Remark:
    marks = marked([card.piece.outline])
    if observed and not sticks.matches(state.layout, pattern, mirror=True):
        fit = sticks.closest_fit(state.layout, pattern, state.mirror)
        marks += marked(map(observed.outline, state.layout - fit), "remove")
        marks += marked(map(observed.outline, fit - state.layout), "restore")
    return Remark(sentences(notices.NoMatch(), describe_miss(state.layout, pattern, state.mirror)), marks)


def _with_benefit_of_doubt(card: Card, state: State) -> Pattern:
    """A card is laid because it matches, so an unclear one that is two strokes short or one over most likely does.

    So does any straight line, if the layout is one: the strokes of a line are the hardest to count.
    """
    layout = state.layout
    lines = all(sticks.matches(shape, sticks.line(len(shape))) for shape in (layout, frozenset(card.pattern)))
    fit = sticks.closest_fit(layout, card.pattern, state.mirror)
    nearly = lines or len(fit ^ layout) == 1 or (fit < layout and len(fit) >= max(FEWEST_READ, len(layout) - 2))
    return sticks.pattern(layout) if card.piece.doubt and nearly else card.pattern
