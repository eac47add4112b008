"""Follows a game of Fyra: explains each change in the pile as tiles laid or lifted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from companion.games.engine import Json
from companion.games.fyra import pile
from companion.games.fyra.pile import Pile
from companion.games.fyra.referee_fouls import ANOTHER_PILE, foul_for
from companion.games.fyra.referee_look import Look, first_look, next_look, pile_pieces
from companion.games.fyra.referee_tiles import Way, likeliest, placement, stray_tile, ways, without_phantoms
from companion.games.fyra.referee_turns import Turns
from companion.games.grid import Cell
from companion.games.refereeing import ARM_PATIENCE, Answer, Desk, Foul, Mark, Question, Sight
from companion.vision.reading import Array, Reading
from companion.vision.watcher_arms import Visit

STARTING_CELLS = 8
PATIENCE = 2  # further looks before a doubtful change is believed
HAND_ROOM = 0.7  # cells round a change that must be clear of arms: a tile may still be between the fingers
SHADOW_ROOM = 3.0  # cells round a four-corner match that must be clear, as an arm's shadow changes the shading too
NO_ARM_CHANGE = 0.6  # a change in four cells so plain (see `Comparison.shift`) that it needs no arm to vouch for it


class Referee:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._turns = Turns(desk)
        self._settled: Look | None = None  # the last look that was explained
        self._before_move: Look | None = None  # the one before the last move, for a take-back
        self._latest: Look | None = None
        self._guessed: set[Cell] = set()  # taken in doubt, so a sure reading may still put them right
        self._fouled: Pile = {}  # what was on the table when it was last objected to

    def watched(self) -> Sequence[Array]:
        look = self._settled
        return [look.outline(cell) for cell in look.cells] if look else []

    def grids(self) -> Sequence[Array | None]:
        return [self._latest.grid if self._latest else None]

    def table(self, reading: Reading) -> Json:
        state = self._desk.state
        return pile.to_table(state.pile) if state.pile and not self._desk.foul else reading.table

    def see(self, sight: Sight) -> None:
        state = self._desk.state
        if state.over or not pile_pieces(sight):
            return
        if not state.pile:
            self._begin(sight)
            return
        look = next_look(sight, self._settled.cells if self._settled else state.pile, self._settled, self._pinned())
        if look is None and self._settled:  # the family may have moved the game on by taps
            look = next_look(sight, state.pile, None)
        if look is None:
            self._lost(sight)
            return
        look = without_phantoms(look, self._settled.cells if self._settled else state.pile)
        look = self._latest = self._without_wrong_guesses(look)
        self._turns.note_arms(look)
        shown = self._shown(look, self._desk.state.pile)
        if shown == self._desk.state.pile:
            self._unchanged(look)
        elif not self._wait_for_better(look, shown):
            self._explain(look, shown)

    def carry_on(self, sight: Sight) -> None:
        known = self._desk.state.pile
        look = (next_look(sight, known, None) if known else None) or first_look(sight)
        self._desk.play({"event": "table"} | pile.to_table(look.cells))
        self._settled = self._latest = look
        self._before_move, self._guessed = None, set(look.doubts)

    def _begin(self, sight: Sight) -> None:
        if len(pile_pieces(sight)) < STARTING_CELLS:
            return
        waiting = sight.reading.hidden or (sight.reading.status != "ok" and sight.looks < PATIENCE)
        look = first_look(sight)
        if sight.photo or not (waiting or any(look.near_arm(cell, HAND_ROOM) for cell in look.cells)):
            self.carry_on(sight)
            self._ask_colours(look)
        else:
            self._desk.look_again()

    def _lost(self, sight: Sight) -> None:
        if not sight.photo and (sight.reading.hidden or sight.looks < PATIENCE):
            self._desk.look_again()
        elif self._desk.state.last is None:  # still setting out
            self._begin(sight)
        else:
            self._fouled = {}
            self._settled = None  # if the family accepts, the next look starts from their word
            self._desk.object(Foul(*ANOTHER_PILE, ({"event": "table"} | pile.to_table(first_look(sight).cells),)))

    def _pinned(self) -> set[Cell]:
        """The cells that lifting any one tile off the top would leave as they are."""
        lifted: set[Cell] = set()
        under: set[Cell] = set()
        for before, move in reversed(list(pairwise(self._desk.moves))):
            if move.event["event"] == "place":
                cells = pile.footprint((move.event["col"], move.event["row"]))
                lifted |= move.state.pile.keys() - before.state.pile.keys() if under.isdisjoint(cells) else set()
                under.update(cells)
        return self._desk.state.pile.keys() - lifted if under else set()

    def _without_wrong_guesses(self, look: Look) -> Look:
        """A corner that was taken in doubt, and that a sure reading doesn't have, was never there."""
        known = self._desk.state.pile.keys()
        missing = look.overlooked | (known - look.cells.keys())
        if not missing or not missing <= self._guessed or look.sight.reading.status != "ok":
            return look
        for col, row in sorted(missing & known):
            self._desk.play({"event": "cell", "col": col, "row": row, "colour": None})
        self._guessed -= missing
        return replace(look, cells={cell: colour for cell, colour in look.cells.items() if cell not in missing})

    def _shown(self, look: Look, known: Pile) -> Pile:
        """The `known` pile with what the camera has seen change, so that the family's corrections stand."""
        if self._settled is None:
            corrected = {(m.event["col"], m.event["row"]) for m in self._desk.moves if m.event["event"] == "cell"}
            kept = corrected | look.unseen
        else:
            seen = self._settled.cells
            kept = {cell for cell in {*look.cells, *known} if look.cells.get(cell) == seen.get(cell)}
        return {cell: colour for cell, colour in look.cells.items() if cell not in kept} | {
            cell: colour for cell, colour in known.items() if cell in kept
        }

    def _wait_for_better(self, look: Look, shown: Pile) -> bool:
        sight, known = look.sight, self._desk.state.pile
        if sight.photo:
            return False
        differing = [cell for cell in shown.keys() | known.keys() if shown.get(cell) != known.get(cell)]
        in_hand = any(look.near_arm(cell, HAND_ROOM) for cell in differing)
        unwitnessed = not any(sight.reached(look.outline(cell)) for cell in differing)
        plain = not look.doubts and not look.unseen and look.cells.keys() >= known.keys()
        if (in_hand or (look.unseen and sight.arm_in_view)) and not (plain and sight.looks >= ARM_PATIENCE):
            self._desk.look_again(0.5)
        elif (look.doubts and sight.looks < PATIENCE) or (unwitnessed and not sight.looks):
            self._desk.look_again()
        else:
            return False
        return True

    def _unchanged(self, look: Look) -> None:
        """The colours are as they were: a hand pointed, a foul was put right, or a tile matched all four corners."""
        foul = self._desk.foul
        fouled = foul is not None and any(look.sight.covered(mark.outline) for mark in foul.marks)
        if fouled or (
            look.unseen and look.sight.arm_in_view
        ):  # the picture to compare with is kept for when it has gone
            self._desk.look_again(0.5)
            return
        self._desk.all_clear()
        caught_up = self._settled is None or look.cells != self._settled.cells
        spot = look.comparison.new_tile() if look.comparison and not caught_up else None
        if spot is None or look.comparison is None:
            self._settled = look
            return
        sight = look.sight
        if sight.looks < ARM_PATIENCE and any(look.near_arm(cell, SHADOW_ROOM) for cell in pile.footprint(spot)):
            self._desk.look_again(0.5)
            return
        arms = sight.reached(look.outline(spot, 2))
        plain = look.comparison.shift(spot) > NO_ARM_CHANGE and not look.comparison.moved
        no_move = self._turns.was_tapped_four() or self._turns.only_straightened(spot, arms)
        if self._four_was_lifted(look):
            self._take_back()
        elif (arms or plain) and not no_move:
            tile = placement(spot, look.cells, self._desk.state.pile)
            self._lay((tile,), (self._turns.likeliest_arm(arms),), look)
        self._settled = look

    def _four_was_lifted(self, look: Look) -> bool:
        last = self._desk.state.last
        if self._desk.before is None or self._before_move is None or last is None or last.overlap != 4:
            return False
        comparison = look.compared_with(self._before_move)
        if comparison is None or look.comparison is None or last.col is None:
            return False
        return bool(comparison.shift((last.col, last.row)) < look.comparison.shift((last.col, last.row)) / 2)

    def _explain(self, look: Look, shown: Pile) -> None:
        state, before = self._desk.state, self._desk.before
        if found := ways(state.pile, shown):
            way, arms = likeliest(found, look)
            self._lay(*self._with_unseen_four(way, arms, look), look)
            self._turns.ask_order(way, arms, found, look)
        elif before and before.pile and (shown == before.pile or self._was_tried_elsewhere(look, shown)):
            if shown != before.pile and not look.sight.looks and not look.sight.photo:
                self._desk.look_again()
                return
            self._take_back()
            if found := ways(before.pile, shown):
                self._lay(*likeliest(found, look), look)
            self._settled = look
        elif (foul := self._desk.foul) and self._fouled and look.sight.visits and (found := ways(self._fouled, shown)):
            self._desk.play(*foul.accept)  # the family has played on over it, and so let it stand
            self._lay(*likeliest(found, look), look)
        elif look.sight.photo or look.sight.looks >= (1 if look.sight.reading.status == "ok" else PATIENCE):
            self._object(look, shown)
        else:
            self._desk.look_again()

    def _was_tried_elsewhere(self, look: Look, shown: Pile) -> bool:
        """The next player's wrong tile on top of the last one can look just the same."""
        if not _one_tile(ways(self._desk.before.pile, shown)):
            return False
        return not (self._turns.only_others_came(look.sight.visits) and stray_tile(self._desk.state.pile, shown, look))

    def _object(self, look: Look, shown: Pile) -> None:
        state = self._desk.state
        if state.last is None and len(shown) <= STARTING_CELLS and not shown.keys() >= state.pile.keys():
            self._begin(look.sight)  # the starting tiles are still being set out
        elif look.sight.reading.hidden and not look.sight.arm_in_view and shown.items() >= state.pile.items():
            self._desk.tell("The pile has reached the edge of the picture. Slide it back, or move the camera.")
        else:
            self._desk.object(foul_for(state, shown, look))
            self._fouled = shown

    def _with_unseen_four(
        self, way: Way, arms: tuple[Visit | None, ...], look: Look
    ) -> tuple[Way, tuple[Visit | None, ...]]:
        """A four-corner match that another player made with no rest before or after these tiles."""
        disturbed = {(col + x, row + y) for t in way for col, row in t.cells for x in (-1, 0, 1) for y in (-1, 0, 1)}
        spot = look.comparison.new_tile(apart_from=disturbed) if look.comparison and not self._desk.foul else None
        seen = [arm for arm in arms if arm]
        others = self._turns.others(look.sight.reached(look.outline(spot, 2)), seen) if spot and seen else []
        if spot is None or not others:
            return way, arms
        at = sum(arm is None or arm.start < others[0].start for arm in arms)
        four = placement(spot, look.cells, self._desk.state.pile)
        return (*way[:at], four, *way[at:]), (*arms[:at], others[0], *arms[at:])

    def _lay(self, way: Way, arms: Sequence[Visit | None], look: Look) -> None:
        for cell in self._guessed & look.disputed.keys():
            self._desk.play({"event": "cell", "col": cell[0], "row": cell[1], "colour": look.disputed[cell]})
            look = replace(look, cells={**look.cells, cell: look.disputed[cell]})
            self._guessed.remove(cell)
        for tile, arm in zip(way, arms, strict=True):
            self._turns.play(tile, arm)
        self._before_move, self._settled = self._settled if len(way) == 1 else None, look
        self._guessed |= look.doubts.keys()
        self._ask_colours(look)

    def _take_back(self) -> None:
        self._desk.take_back()
        self._before_move = None

    def _ask_colours(self, look: Look) -> None:
        def put_right(cell: Cell, colour: str) -> None:
            self._guessed.discard(cell)
            if self._desk.state.pile.get(cell, colour) != colour:
                self._desk.play({"event": "cell", "col": cell[0], "row": cell[1], "colour": colour})

        if look.doubts:
            cell = min(look.doubts, key=lambda cell: look.doubts[cell].confidence)
            colours = sorted(pile.COLOURS, key=lambda colour: colour != look.cells[cell])
            answers = tuple(Answer(colour.capitalize(), partial(put_right, cell, colour)) for colour in colours)
            self._desk.ask(Question("What colour is the marked corner?", answers, (Mark(look.outline(cell)),)))


def _one_tile(found: Sequence[Way]) -> bool:
    return bool(found) and len(found[0]) == 1
