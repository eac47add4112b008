"""What is said in a game of Re-Fused."""

from collections.abc import Iterable

from companion.games.common.events import Turn
from companion.games.common.wording import correction, listed, sentences, some
from companion.games.refused import rules
from companion.games.refused.rules import events
from companion.games.refused.rules.cards import Card, by_picture, missing, read_card, spoken
from companion.games.refused.rules.events import Event
from companion.games.refused.rules.state import State


def describe_cards(cards: Iterable[Card]) -> str:
    return "; ".join(f"{spoken(name)}, {_lacking(parts)}" for name, parts in by_picture(cards).items()) or "nothing"


def _lacking(cards: list[Card]) -> str:
    places = [str(card.place) for card in missing(cards)]
    return f"missing part{'s' * (len(places) > 1)} {listed(places)}" if places else "complete"


def prompt(state: State) -> str:
    name = state.setup.players[state.turn]
    ready = [spoken(picture) for picture in state.complete(state.turn) if not state.locked(state.turn, picture)]
    step = "Play your cards, then discard one." if state.drawn else "Draw up to five."
    return sentences(
        f"{name}'s turn.",
        f"Collect the {listed(ready)}!" if ready else step,
        "Pick up your Refuse card." if state.reminds and state.refuses_that_are("due") else "",
    )


def announce(before: State, event: Event, after: State) -> str:
    outcome = rules.outcome(after)
    forgot = len(after.refuses_that_are("forgotten")) > len(before.refuses_that_are("forgotten"))
    return sentences(
        _what_happened(before, event, after),
        *_newly_complete(before, after),
        "A Refuse card was forgotten: anyone may put it on another picture." if forgot and after.reminds else "",
        outcome.text if outcome else prompt(after) if isinstance(event, events.EndTurn | Turn) else "",
    )


def _what_happened(before: State, event: Event, after: State) -> str:
    names = after.setup.players
    name = names[after.turn]
    match event:
        case events.Lay():
            return f"{name} lays {read_card(event.card).name}."
        case events.Discard():
            return f"{name} discards {read_card(event.card).name}."
        case events.Collect() | events.ScoreSet():
            won = after.collected[-1]
            what = f"the {spoken(won.picture)}" if won.picture else f"a set of {won.size}"
            how = ", straight from the hand" if won.double else ""
            return f"{names[won.player]} collects {what}{how}: {some(won.points, 'point')}!"
        case events.Relocate():
            moved = (f"{read_card(move.card).name} to {names[move.to]}" for move in event.moves)
            return f"{name} relocates {listed(moved)}."
        case events.Reduce():
            cards = [read_card(card) for card in event.cards]
            victim = names[before.holder(cards[0]) or 0]
            return f"{name} plays Reduce: {victim} loses {listed(card.name for card in cards)}."
        case events.Lock() | events.Reuse():
            lock = after.refuses[-1]
            return f"{names[lock.by]} locks {names[lock.owner]}'s {spoken(lock.picture)} with a Refuse card."
        case events.PickUp():
            return "The Refuse card is off."
        case events.FixCard():
            return "That card is put right."
        case events.Table() if before == rules.start(before.setup) and not any(after.areas):
            return ""
    return correction(event, after.setup)


def _newly_complete(before: State, after: State) -> list[str]:
    return [
        f"{name}'s {spoken(picture)} is complete!"
        for player, name in enumerate(after.setup.players)
        for picture in after.complete(player)
        if picture not in before.complete(player)
    ]
