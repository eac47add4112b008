"""What is drawn and spoken in a game of Fyra."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from companion.games.common import messages as shared
from companion.games.common.events import Finish, LeftToDraw, Many, parse
from companion.games.common.results import announce_correction
from companion.games.fyra import rules
from companion.games.fyra.messages import COLOUR_NAMES, MARKED_COLOURS, narration, teaching
from companion.games.fyra.rules import State, events
from companion.games.fyra.rules.events import Event
from companion.games.fyra.rules.pile import MARKS, Corners, Pile, Placement, counts, placements, turns
from companion.games.fyra.view.structs import FyraLook, FyraPlayer, FyraView, LastTile, PileTable, TileFit
from companion.games.fyra.view.words import (
    describe_colours,
    describe_counts,
    describe_pile,
    describe_place,
    last_spot,
    name_cells,
)
from companion.games.grid import Cell, reading_order
from companion.games.interface.views import Button, ScorePart, button, player_views, turn_buttons
from companion.words.message import NOTHING, Message, sentences

HOW_TO_PLAY = (
    teaching.RuleStart(),
    teaching.RuleLay(),
    teaching.RuleDraw(),
    teaching.RuleBeside(),
    teaching.RuleOut(),
    teaching.RuleEnd(),
    teaching.RuleSolo(),
)
DESCRIBED_FROM = {
    "s": narration.DescribedFromBottom(),
    "w": narration.DescribedFromLeft(),
    "n": narration.DescribedFromTop(),
    "e": narration.DescribedFromRight(),
}


def view(state: State, seat: int | None = None, hand: Sequence[Corners] = ()) -> FyraView:
    playing, fits = bool(state.pile) and not state.over, _fits(state.pile, hand, state.described_from, last_spot(state))
    can_match_four = playing and seat == state.turn and any(fit.overlap == 4 for fit in fits)
    return FyraView(
        players=_players(state),
        turn=state.turn,
        prompt=_prompt(state),
        table=_table(state.pile),
        description=describe_pile(state.pile, state.described_from),
        cell_names=name_cells(state.pile, state.described_from),
        hand=list(hand),
        fits=fits,
        pile=state.box,
        turned=state.turned,
        lowest_wins=True,
        last_move=_last_move(state),
        buttons=[button(narration.MatchedFourButton(), events.Four())] if playing else [],
        fixes=_fixes(state),
        alert=narration.CanMatchFour() if can_match_four else NOTHING,
    ).with_outcome(rules.outcome(state))


def look(table: Mapping[str, Any], hand: Sequence[Corners] = ()) -> FyraLook:
    pile = events.read_pile(parse(table.get("cells", []), Many[events.ShownCell]))
    turned = parse(table.get("turned", 0), int) % 4
    facing = "senw"[turned]
    return FyraLook(
        table=_table(pile),
        description=describe_pile(pile, facing),
        summary=describe_counts(counts(pile)),
        cell_names=name_cells(pile, facing),
        hand=list(hand),
        fits=_fits(pile, hand, facing),
        turned=turned,
    )


def announce(before: State, event: Event, after: State) -> Message:
    outcome = rules.outcome(after)
    what_next = outcome.message if outcome else _prompt(after)
    match event:
        case events.Place() | events.Four():
            return sentences(_say_laid(after), what_next)
        case events.Begin() | events.Table() if not before.pile:
            return sentences(narration.PileReady(), what_next)
        case events.FixCell():
            return narration.CellPutRight()
        case events.FixHand(player):
            said = narration.Holds(after.setup.players[player], after.hands[player])
            return sentences(said, outcome.message if outcome else None)
        case events.OwnColour():
            return describe_colours(after)
        case events.Facing():
            return DESCRIBED_FROM[after.facing]
    return sentences(announce_correction(event, after.setup), what_next)


def read_hand(hand: object) -> tuple[Corners, ...]:
    return parse(hand, Annotated[tuple[events.Tile, ...], Meta(max_length=rules.TILES)])


def hand_after(hand: tuple[Corners, ...], seat: int, before: State, event: Event, after: State) -> tuple[Corners, ...]:
    if after.last is None or after.last is before.last or after.last.player != seat:
        return hand
    if after.last.corners:
        played = [tile for tile in hand if after.last.corners in turns(tile)][:1]
    else:  # a four-corner match with no place named: certain only if just one tile could have made it
        played = [tile for tile in hand if any(fit.overlap == 4 for fit in placements(before.pile, (tile,)))]
    if len(played) != 1:
        return hand
    index = hand.index(played[0])
    return hand[:index] + hand[index + 1 :]


def _players(state: State) -> list[FyraPlayer]:
    details = [narration.TilesInHand(held) if held else narration.GoneOut() for held in state.hands]
    common = player_views(state.setup, rules.scores(state), details, partial(_score_parts, state))
    players = [
        FyraPlayer(**msgspec.structs.asdict(player), tiles=held)
        for player, held in zip(common, state.hands, strict=True)
    ]
    for player, colour in zip(players, state.colours, strict=True):
        player.out = not player.tiles
        if not state.solo:
            player.colour, player.mark = colour, MARKS[colour]
    return players


def _score_parts(state: State, player: int) -> list[ScorePart]:
    if state.solo:
        return [ScorePart(narration.CornersInPile(len(state.pile)), len(state.pile))]
    colour, held = state.colours[player], state.hands[player]
    showing = counts(state.gone_out[player] or state.pile)[colour]
    parts = [ScorePart(narration.CornersShowing(showing, COLOUR_NAMES[colour]), showing)]
    if state.over and held:
        parts.append(ScorePart(narration.TilesInHand(held), rules.COST_OF_A_TILE_IN_HAND * held))
    return parts


def _table(pile: Pile) -> PileTable:
    return PileTable([events.ShownCell(*cell, pile[cell]) for cell in sorted(pile, key=reading_order)], counts(pile))


def _fits(pile: Pile, hand: Sequence[Corners], facing: str, last: Cell | None = None) -> list[TileFit]:
    return [
        TileFit(
            fit.col,
            fit.row,
            fit.corners,
            fit.overlap,
            tile=next(index for index, tile in enumerate(hand) if fit.corners in turns(tile)),
            draw=rules.DRAWS_BY_OVERLAP[fit.overlap],
            words=sentences(_covers(fit.overlap), describe_place(pile, fit, facing, last=last)),
            event=events.Place.of(fit).to_json(),
        )
        for fit in placements(pile, tuple(hand))
    ]


def _covers(overlap: int) -> Message:
    return narration.MatchesCorners(overlap) if overlap else narration.MatchesNothing()


def _prompt(state: State) -> Message:
    if not state.pile:
        return narration.LayTwoTiles()
    return narration.LayATile() if state.solo else shared.PlayersTurn(state.setup.players[state.turn])


def _say_laid(state: State) -> Message:
    assert state.last is not None
    player, overlap, draw = state.last.player, state.last.overlap, state.last.draw
    name = state.setup.players[player]
    said: Message
    if overlap == 4:
        said = narration.MatchedFour(name)
    elif overlap:
        said = narration.Matched(name, narration.CornerCount(overlap), draw)
    else:
        said = narration.LaidBeside(name, draw)
    if not state.hands[player] and not state.solo:
        said = sentences(said, narration.IsOut(name, rules.scores(state)[player]))
    return sentences(said, None if state.box else narration.BoxIsEmpty())


def _last_move(state: State) -> LastTile | None:
    last = state.last
    if last is None:
        return None
    words = _say_laid(state)
    if last.col is not None and last.row is not None:
        laid = Placement(last.col, last.row, last.corners, last.overlap)
        if all(state.pile.get(cell) == colour for cell, colour in laid.cells.items()):
            words = sentences(words, describe_place(state.pile, laid, state.described_from, lying=True))
        else:  # the pile has been corrected since
            words = sentences(words, narration.TileHad(tuple(MARKED_COLOURS[colour] for colour in last.corners)))
    return LastTile(last.player, last.col, last.row, last.corners, last.overlap, last.draw, words)


def _fixes(state: State) -> list[Button]:
    if state.over:
        return [] if state.box else [button(narration.BoxNotEmpty(), LeftToDraw(2))]
    others = [player for player in state.still_in if player != state.turn]
    ending = [button(narration.BoxIsEmptyButton(), LeftToDraw(0)), button(shared.FinishNow(), Finish())]
    return turn_buttons(state.setup, others) + ending
