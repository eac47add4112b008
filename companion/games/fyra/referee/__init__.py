"""Follows a game of Fyra: explains each change in the pile as tiles laid or lifted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from companion.games.engine import Json
from companion.games.fyra.referee.fouls import ANOTHER_PILE, foul_for
from companion.games.fyra.referee.observed import ObservedPile, observe_first, observe_next, pile_pieces
from companion.games.fyra.referee.tiles import Way, likeliest, placement, stray_tile, ways, without_phantoms
from companion.games.fyra.referee.turns import Turns
from companion.games.fyra.rules import pile
from companion.games.fyra.rules.pile import Pile
from companion.games.grid import Cell
from companion.tracking.arms import Visit
from companion.tracking.refereeing import ARM_PATIENCE, Answer, Desk, Foul, Mark, Observation, Question
from companion.vision.reading import Array, Reading

STARTING_CELLS = 8
PATIENCE = 2  # further looks before a doubtful change is believed
HAND_ROOM = 0.7  # cells round a change that must be clear of arms: a tile may still be between the fingers
SHADOW_ROOM = 3.0  # cells round a four-corner match that must be clear, as an arm's shadow changes the shading too
NO_ARM_CHANGE = 0.6  # a change in four cells so plain (see `Comparison.shift`) that it needs no arm to vouch for it


class Referee:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._turns = Turns(desk)
        self._settled: ObservedPile | None = None  # the last look that was explained
        self._before_move: ObservedPile | None = None  # the one before the last move, for a take-back
        self._latest: ObservedPile | None = None
        self._guessed: set[Cell] = set()  # taken in doubt, so a sure reading may still put them right
        self._fouled: Pile = {}  # what was on the table when it was last objected to

    def watched(self) -> Sequence[Array]:
        observed = self._settled
        return [observed.outline(cell) for cell in observed.cells] if observed else []

    def grids(self) -> Sequence[Array | None]:
        return [self._latest.grid if self._latest else None]

    def table(self, reading: Reading) -> Json:
        state = self._desk.state
        return pile.to_table(state.pile) if state.pile and not self._desk.foul else reading.table

    def see(self, observation: Observation) -> None:
        state = self._desk.state
        if state.over or not pile_pieces(observation):
            return
        if not state.pile:
            self._begin(observation)
            return
        observed = observe_next(
            observation, self._settled.cells if self._settled else state.pile, self._settled, self._pinned()
        )
        if observed is None and self._settled:  # the family may have moved the game on by taps
            observed = observe_next(observation, state.pile, None)
        if observed is None:
            self._lost(observation)
            return
        observed = without_phantoms(observed, self._settled.cells if self._settled else state.pile)
        observed = self._latest = self._without_wrong_guesses(observed)
        self._turns.note_arms(observed)
        shown = self._shown(observed, self._desk.state.pile)
        if shown == self._desk.state.pile:
            self._unchanged(observed)
        elif not self._wait_for_better(observed, shown):
            self._explain(observed, shown)

    def carry_on(self, observation: Observation) -> None:
        known = self._desk.state.pile
        observed = (observe_next(observation, known, None) if known else None) or observe_first(observation)
        self._desk.play({"event": "table"} | pile.to_table(observed.cells))
        self._settled = self._latest = observed
        self._before_move, self._guessed = None, set(observed.doubts)

    def _begin(self, observation: Observation) -> None:
        if len(pile_pieces(observation)) < STARTING_CELLS:
            return
        waiting = observation.reading.hidden or (observation.reading.status != "ok" and observation.looks < PATIENCE)
        observed = observe_first(observation)
        if observation.photo or not (waiting or any(observed.near_arm(cell, HAND_ROOM) for cell in observed.cells)):
            self.carry_on(observation)
            self._ask_colours(observed)
        else:
            self._desk.look_again()

    def _lost(self, observation: Observation) -> None:
        if not observation.photo and (observation.reading.hidden or observation.looks < PATIENCE):
            self._desk.look_again()
        elif self._desk.state.last is None:  # still setting out
            self._begin(observation)
        else:
            self._fouled = {}
            self._settled = None  # if the family accepts, the next look starts from their word
            self._desk.flag_foul(
                Foul(*ANOTHER_PILE, ({"event": "table"} | pile.to_table(observe_first(observation).cells),))
            )

    def _pinned(self) -> set[Cell]:
        """The cells that lifting any one tile off the top would leave as they are."""
        lifted: set[Cell] = set()
        under: set[Cell] = set()
        for before, move in reversed(list(pairwise(self._desk.moves))):
            if move.json["event"] == "place":
                cells = pile.footprint((move.json["col"], move.json["row"]))
                lifted |= move.state.pile.keys() - before.state.pile.keys() if under.isdisjoint(cells) else set()
                under.update(cells)
        return self._desk.state.pile.keys() - lifted if under else set()

    def _without_wrong_guesses(self, observed: ObservedPile) -> ObservedPile:
        """A corner that was taken in doubt, and that a sure reading doesn't have, was never there."""
        known = self._desk.state.pile.keys()
        missing = observed.overlooked | (known - observed.cells.keys())
        if not missing or not missing <= self._guessed or observed.observation.reading.status != "ok":
            return observed
        for col, row in sorted(missing & known):
            self._desk.play({"event": "cell", "col": col, "row": row, "colour": None})
        self._guessed -= missing
        return replace(observed, cells={cell: colour for cell, colour in observed.cells.items() if cell not in missing})

    def _shown(self, observed: ObservedPile, known: Pile) -> Pile:
        """The `known` pile with what the camera has seen change, so that the family's corrections stand."""
        if self._settled is None:
            corrected = {(m.json["col"], m.json["row"]) for m in self._desk.moves if m.json["event"] == "cell"}
            kept = corrected | observed.unseen
        else:
            seen = self._settled.cells
            kept = {cell for cell in {*observed.cells, *known} if observed.cells.get(cell) == seen.get(cell)}
        return {cell: colour for cell, colour in observed.cells.items() if cell not in kept} | {
            cell: colour for cell, colour in known.items() if cell in kept
        }

    def _wait_for_better(self, observed: ObservedPile, shown: Pile) -> bool:
        observation, known = observed.observation, self._desk.state.pile
        if observation.photo:
            return False
        differing = [cell for cell in shown.keys() | known.keys() if shown.get(cell) != known.get(cell)]
        in_hand = any(observed.near_arm(cell, HAND_ROOM) for cell in differing)
        unwitnessed = not any(observation.reached(observed.outline(cell)) for cell in differing)
        plain = not observed.doubts and not observed.unseen and observed.cells.keys() >= known.keys()
        if (in_hand or (observed.unseen and observation.arm_in_view)) and not (
            plain and observation.looks >= ARM_PATIENCE
        ):
            self._desk.look_again(0.5)
        elif (observed.doubts and observation.looks < PATIENCE) or (unwitnessed and not observation.looks):
            self._desk.look_again()
        else:
            return False
        return True

    def _unchanged(self, observed: ObservedPile) -> None:
        """The colours are as they were: a hand pointed, a foul was put right, or a tile matched all four corners."""
        foul = self._desk.foul
        fouled = foul is not None and any(observed.observation.covered(mark.outline) for mark in foul.marks)
        if fouled or (
            observed.unseen and observed.observation.arm_in_view
        ):  # the picture to compare with is kept for when it has gone
            self._desk.look_again(0.5)
            return
        self._desk.all_clear()
        caught_up = self._settled is None or observed.cells != self._settled.cells
        spot = observed.comparison.new_tile() if observed.comparison and not caught_up else None
        if spot is None or observed.comparison is None:
            self._settled = observed
            return
        observation = observed.observation
        if observation.looks < ARM_PATIENCE and any(
            observed.near_arm(cell, SHADOW_ROOM) for cell in pile.footprint(spot)
        ):
            self._desk.look_again(0.5)
            return
        arms = observation.reached(observed.outline(spot, 2))
        plain = observed.comparison.shift(spot) > NO_ARM_CHANGE and not observed.comparison.moved
        no_move = self._turns.was_tapped_four() or self._turns.only_straightened(spot, arms)
        if self._four_was_lifted(observed):
            self._take_back()
        elif (arms or plain) and not no_move:
            tile = placement(spot, observed.cells, self._desk.state.pile)
            self._lay((tile,), (self._turns.likeliest_arm(arms),), observed)
        self._settled = observed

    def _four_was_lifted(self, observed: ObservedPile) -> bool:
        last = self._desk.state.last
        if self._desk.before is None or self._before_move is None or last is None or last.overlap != 4:
            return False
        comparison = observed.compared_with(self._before_move)
        if comparison is None or observed.comparison is None or last.col is None:
            return False
        return bool(comparison.shift((last.col, last.row)) < observed.comparison.shift((last.col, last.row)) / 2)

    def _explain(self, observed: ObservedPile, shown: Pile) -> None:
        state, before = self._desk.state, self._desk.before
        if found := ways(state.pile, shown):
            way, arms = likeliest(found, observed)
            self._lay(*self._with_unseen_four(way, arms, observed), observed)
            self._turns.ask_order(way, arms, found, observed)
        elif before and before.pile and (shown == before.pile or self._was_tried_elsewhere(observed, shown)):
            if shown != before.pile and not observed.observation.looks and not observed.observation.photo:
                self._desk.look_again()
                return
            self._take_back()
            if found := ways(before.pile, shown):
                self._lay(*likeliest(found, observed), observed)
            self._settled = observed
        elif (
            (foul := self._desk.foul)
            and self._fouled
            and observed.observation.visits
            and (found := ways(self._fouled, shown))
        ):
            self._desk.play(*foul.accept)  # the family has played on over it, and so let it stand
            self._lay(*likeliest(found, observed), observed)
        elif observed.observation.photo or observed.observation.looks >= (
            1 if observed.observation.reading.status == "ok" else PATIENCE
        ):
            self._object(observed, shown)
        else:
            self._desk.look_again()

    def _was_tried_elsewhere(self, observed: ObservedPile, shown: Pile) -> bool:
        """The next player's wrong tile on top of the last one can look just the same."""
        if not _one_tile(ways(self._desk.before.pile, shown)):
            return False
        return not (
            self._turns.only_others_came(observed.observation.visits)
            and stray_tile(self._desk.state.pile, shown, observed)
        )

    def _object(self, observed: ObservedPile, shown: Pile) -> None:
        state = self._desk.state
        if state.last is None and len(shown) <= STARTING_CELLS and not shown.keys() >= state.pile.keys():
            self._begin(observed.observation)  # the starting tiles are still being set out
        elif (
            observed.observation.reading.hidden
            and not observed.observation.arm_in_view
            and shown.items() >= state.pile.items()
        ):
            self._desk.tell("The pile has reached the edge of the picture. Slide it back, or move the camera.")
        else:
            self._desk.flag_foul(foul_for(state, shown, observed))
            self._fouled = shown

    def _with_unseen_four(
        self, way: Way, arms: tuple[Visit | None, ...], observed: ObservedPile
    ) -> tuple[Way, tuple[Visit | None, ...]]:
        """A four-corner match that another player made with no rest before or after these tiles."""
        disturbed = {(col + x, row + y) for t in way for col, row in t.cells for x in (-1, 0, 1) for y in (-1, 0, 1)}
        spot = (
            observed.comparison.new_tile(apart_from=disturbed) if observed.comparison and not self._desk.foul else None
        )
        seen = [arm for arm in arms if arm]
        others = (
            self._turns.others(observed.observation.reached(observed.outline(spot, 2)), seen) if spot and seen else []
        )
        if spot is None or not others:
            return way, arms
        at = sum(arm is None or arm.start < others[0].start for arm in arms)
        four = placement(spot, observed.cells, self._desk.state.pile)
        return (*way[:at], four, *way[at:]), (*arms[:at], others[0], *arms[at:])

    def _lay(self, way: Way, arms: Sequence[Visit | None], observed: ObservedPile) -> None:
        for cell in self._guessed & observed.disputed.keys():
            self._desk.play({"event": "cell", "col": cell[0], "row": cell[1], "colour": observed.disputed[cell]})
            observed = replace(observed, cells={**observed.cells, cell: observed.disputed[cell]})
            self._guessed.remove(cell)
        for tile, arm in zip(way, arms, strict=True):
            self._turns.play(tile, arm)
        self._before_move, self._settled = self._settled if len(way) == 1 else None, observed
        self._guessed |= observed.doubts.keys()
        self._ask_colours(observed)

    def _take_back(self) -> None:
        self._desk.take_back()
        self._before_move = None

    def _ask_colours(self, observed: ObservedPile) -> None:
        def put_right(cell: Cell, colour: str) -> None:
            self._guessed.discard(cell)
            if self._desk.state.pile.get(cell, colour) != colour:
                self._desk.play({"event": "cell", "col": cell[0], "row": cell[1], "colour": colour})

        if observed.doubts:
            cell = min(observed.doubts, key=lambda cell: observed.doubts[cell].confidence)
            colours = sorted(pile.COLOURS, key=lambda colour: colour != observed.cells[cell])
            answers = tuple(Answer(colour.capitalize(), partial(put_right, cell, colour)) for colour in colours)
            self._desk.ask(Question("What colour is the marked corner?", answers, (Mark(observed.outline(cell)),)))


def _one_tile(found: Sequence[Way]) -> bool:
    return bool(found) and len(found[0]) == 1
