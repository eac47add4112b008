"""Explains how one plant has changed: grown, rearranged, pruned, eaten, or against the rules."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from companion.games.engine import Illegal, Json
from companion.games.fairy import rules
from companion.games.fairy.referee.observed import ObservedPlant
from companion.games.fairy.rules import day
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, from_label, tile_json
from companion.games.fairy.rules.state import State
from companion.games.grid import Cell, neighbours
from companion.tracking.refereeing import Answer, Desk, Foul, Mark, Question
from companion.vision.reading import Picture

PATIENCE = 2  # further looks before something doubtful or illegal is believed
DRAWN_OUT_OF_SIGHT = ("early", "too_many")  # rules about the deal, which are worth a remark but not a halt


class PlantWatch:
    """Holds the plant as the camera last accepted it. Only changes to that reach the game."""

    def __init__(self, desk: Desk, plot: int, observed: ObservedPlant, seen: Plant, pictured: bool) -> None:
        self._desk, self._plot = desk, plot
        self.observed, self.seen = observed, seen
        self.doomed: dict[Cell, Tile] = {}  # hit by a die, and not yet seen to leave
        self._picture: Picture | None = observed.observation.reading.picture if pictured else None
        self._guessed = {cell for cell, piece in observed.pieces.items() if piece.doubt}
        self._announced: Counter[tuple[int, str]] = Counter()  # by round and kind, so that a moved tile isn't new
        self._come: dict[Cell, Tile] = {}
        self._gone: set[Cell] = set()
        self._under_arm = False
        self.waiting = False
        self.foul: Foul | None = None

    @property
    def owner(self) -> int:
        return int(self._state.plots.index(self._plot))

    @property
    def _state(self) -> State:
        state: State = self._desk.state
        return state

    @property
    def _plant(self) -> Plant:
        return self._state.plants[self.owner]

    def notice(self, observed: ObservedPlant) -> None:
        """Works out what has come and gone, unless it is better to wait for another look."""
        self.observed, self.waiting, self.foul = observed, False, None
        self._come, self._gone, self._under_arm = {}, set(), False
        for cell in (observed.tiles.keys() | self.seen.tiles.keys()) - {observed.base}:
            if observed.tiles.get(cell) != self.seen.tiles.get(cell):
                self._compare(cell, self.seen.tiles.get(cell), observed.tiles.get(cell))
        if self.waiting:
            self._come, self._gone = {}, set()

    def _compare(self, cell: Cell, old: Tile | None, new: Tile | None) -> None:
        observed, observation = self.observed, self.observed.observation
        sure = cell not in observed.pieces or not observed.pieces[cell].doubt
        if observed.near_arm(cell):
            self.waiting |= new is not None
            self._under_arm = True
        elif old and not new and (self._may_be_hidden(cell) or not observation.in_picture(observed.outline(cell))):
            pass
        elif old and not observation.photo and observed.as_before(cell, self._picture):
            if new and sure and cell in self._guessed:
                self._put_right(cell, new)
        elif self._picture is None and self._was_put_right(cell):
            self._accept(cell, new)
        elif not observation.photo and observation.looks < (
            PATIENCE if not sure else not observation.reached(observed.outline(cell))
        ):
            self.waiting = True
        elif (
            old
            and new
            and not observation.photo
            and not observation.reached(observed.outline(cell))
            and not self.foul_stands
        ):
            pass  # no hand has been there, so it is the same tile in another light
        else:
            self._gone |= {cell} if old else set()
            self._come |= {cell: new} if new else {}

    def _may_be_hidden(self, cell: Cell) -> bool:
        """Where a tile is due to leave, something unknown in its place is the cloth's pattern, unless it is a die."""
        due = cell in self.doomed or (not self._state.night and cell in self._state.todays(self.owner))
        return any(not due or piece.kind == "die" for piece in self.observed.things_on(cell))

    @property
    def foul_stands(self) -> bool:
        return self._desk.foul is not None

    def take_off(self) -> None:
        """The tiles that have left, and were allowed to."""
        if self._gone and self._state.night and self._gone & self._meals():
            self.dawn()
        for cell in sorted(self._gone, key=lambda cell: cell not in self.doomed):
            attack = self._state.night.attack if self._state.night else None
            if attack and attack.hit and attack.target == (self.owner, cell):
                self.doomed[cell] = self._plant.tiles[cell]
                self._desk.play({"event": "prune"})
            elif not self._state.night and not self._state.over and cell in self._state.todays(self.owner):
                self._desk.play(self._event("lift", cell))
            elif self._plant.tiles.get(cell) not in (None, self._come.get(cell)):
                continue
            if cell in self.doomed:
                self._desk.report("prune", kind=self.doomed.pop(cell).kind)
            self._gone.remove(cell)
            self._accept(cell, None)

    def grow(self) -> None:
        while cell := self._next_to_join():
            self._lay(cell, self._come.pop(cell))
        for cell in self._come.keys() & self._plant.tiles.keys() - self._gone:  # the family entered it first
            self._accept(cell, self._come.pop(cell))

    def conclude(self) -> None:
        """Whatever is still unexplained breaks a rule, or was missed."""
        observation = self.observed.observation
        stuck_on = [cell for cell in self._come if not self._plant.body.keys().isdisjoint(neighbours(cell))]
        if not self._gone and not stuck_on:
            if not (self.waiting or self._under_arm):  # or a change that was put off would later look like none
                self._picture = observation.reading.picture
        elif observation.photo:  # many moves may have passed
            self._desk.play({"event": "plant", "plant": self.owner, "tiles": self._as_shown().to_json()["tiles"]})
            self.seen, self._picture = Plant(self.observed.tiles), observation.reading.picture
        elif observation.looks < PATIENCE and not self.foul_stands:
            self.waiting = True
        elif not self._pruned_unseen():
            self.foul = self._missing_foul() if self._gone else self._loose_foul(stuck_on)

    def dawn(self) -> None:
        night = self._state.night
        if night and not self._state.over:
            self._desk.play({"event": "dawn", "force": True})
            if night.ordered and night.waiting:
                self._desk.tell("A new day has begun, though I didn't see everyone attack.")

    def _next_to_join(self) -> Cell | None:
        plant = self._plant
        ready = [cell for cell, tile in self._come.items() if cell not in plant.tiles and plant.takes(cell, tile)]
        return min(ready, key=lambda cell: (day.LAYING_ORDER.get(self._come[cell].kind, 0), cell), default=None)

    def _lay(self, cell: Cell, tile: Tile) -> None:
        event, observed, state = self._event("grow", cell, tile), self.observed, self._state
        self._accept(cell, tile)
        if state.night and not (tile.kind in GOLDEN and state.night.prizes):
            if observed.as_before(cell, self._picture):  # it was laid by day, and has only now been made out
                event = self._event("tile", cell, tile)
            elif self._night_was_taken_back(cell, tile):
                return
            else:
                self.dawn()
        if self._state.over and self._state.owners_known:
            return
        if cell not in self._plant.tiles:  # a caterpillar's meal may just have made room, or taken it
            self._play_anyway(event)
        self._announce(tile)
        if (
            self._state.owners_known
            and not tile.is_pest
            and (arms := observed.observation.reached(observed.outline(cell)))
        ):
            self._desk.seats.learn(self.owner, arms[0].bearing)
        if observed.pieces[cell].doubt:
            self._ask_about(cell, tile)

    def _night_was_taken_back(self, cell: Cell, tile: Tile) -> bool:
        """Undoes a marker that turned out to be nothing. True if the tile is a pruned one, put back."""
        before, night = self._desk.before, self._state.night
        if before and before.night is None and self._state.last_roll is None:
            self._desk.take_back()
        elif before and night and before.plants[self.owner].tiles.get(cell) == tile and _attacks_remain(self._desk):
            self._desk.take_back()
            self.doomed[cell] = tile
            return True
        return False

    def _play_anyway(self, event: Json) -> None:
        try:
            self._desk.play(event)
        except Illegal as error:
            self._desk.play(event | {"force": True})
            if error.code in DRAWN_OUT_OF_SIGHT:
                self._desk.tell(str(error))

    def _announce(self, tile: Tile) -> None:
        state = self._state
        today = sum(laid.kind == tile.kind for laid in state.todays(self.owner).values())
        if state.night or today > self._announced[state.round, tile.kind]:
            self._announced[state.round, tile.kind] += 1
            self._desk.report("grow", kind=tile.kind)

    def _meals(self) -> set[Cell]:
        """What the caterpillars will eat in the morning, but for what a die has hit."""
        plant = self._plant
        caterpillars = [cell for cell in plant.pests if plant.tiles[cell].kind == "caterpillar"]
        pairs = [{cell, *plant.joined(cell)} - {self.observed.base} for cell in caterpillars]
        return {cell for pair in pairs if pair <= self._gone and pair.isdisjoint(self.doomed) for cell in pair}

    def _pruned_unseen(self) -> bool:
        """The target left before any die was seen, so they were rolled out of sight."""
        attack = self._state.night.attack if self._state.night else None
        if not attack or not attack.target or attack.thrown or attack.target[0] != self.owner:
            return False
        cell = attack.target[1]
        if self._gone != self._plant.tiles.keys() - self._plant.pruned(cell).tiles.keys():
            return False
        self._desk.report("prune", kind=self._plant.tiles[cell].kind)
        self._desk.play({"event": "prune", "force": True})
        self._desk.tell("I didn't see the dice, so I take it that they pruned the tile. Roll where I can see them.")
        self.seen = self.seen.without(*self._gone)
        return True

    def _missing_foul(self) -> Foul:
        state, name = self._state, self._plant.tiles[min(self._gone)].name
        attack = state.night.attack if state.night else None
        if attack and attack.hit:
            why = f"That {name} was not the target."
        elif state.night or (state.last_roll and not state.todays_tiles):
            why = f"No die has pruned that {name}."
        else:
            why = f"Only today's tiles can be moved, and that {name} is older."
        accept = tuple(self._event("tile", cell, self._come.get(cell)) for cell in sorted(self._gone))
        return Foul(why, "Put it back where it was.", accept, self._marks(self._gone, "restore"))

    def _loose_foul(self, cells: list[Cell]) -> Foul:
        accept = tuple(self._event("tile", cell, self._come[cell]) for cell in sorted(cells))
        try:
            rules.apply(self._state, accept[0] | {"event": "grow"})
            why = "That tile isn't joined."
        except Illegal as error:
            why = str(error)
        return Foul(why, "Turn it so that the buds meet, or take it away.", accept, self._marks(cells, "remove"))

    def _ask_about(self, cell: Cell, tile: Tile) -> None:
        piece = self.observed.pieces[cell]
        self._guessed.add(cell)
        if piece.rival and (rival := from_label(piece.rival)).kind not in (tile.kind, "base"):
            choices = (tile, Tile(rival.kind, tile.buds))
            answers = tuple(Answer(one.name.capitalize(), partial(self._put_right, cell, one)) for one in choices)
            text = f"Is the marked tile a {choices[0].name} or a {choices[1].name}?"
            self._desk.ask(Question(text, answers, self._marks([cell], "look"), lasting=True))

    def _put_right(self, cell: Cell, tile: Tile) -> None:
        if cell in self._guessed and self._plant.tiles.get(cell) not in (None, tile) and not self._was_put_right(cell):
            self._desk.play(self._event("tile", cell, tile))
        self._guessed.discard(cell)
        self._accept(cell, self.observed.tiles.get(cell))

    def _was_put_right(self, cell: Cell) -> bool:
        return any(
            move.source == "tap"
            and move.json["event"] == "tile"
            and (move.state.plots[int(move.json["plant"])], move.json["col"], move.json["row"]) == (self._plot, *cell)
            for move in self._desk.moves
        )

    def _as_shown(self) -> Plant:
        return Plant({**self._plant.without(*self._gone).tiles, **self._come})

    def _accept(self, cell: Cell, tile: Tile | None) -> None:
        self.seen = self.seen.with_tile(cell, tile) if tile else self.seen.without(cell)

    def _event(self, name: str, cell: Cell, tile: Tile | None = None) -> Json:
        return {"event": name, "plant": self.owner, "col": cell[0], "row": cell[1]} | (
            tile_json(cell, tile) if tile else {}
        )

    def _marks(self, cells: Iterable[Cell], role: str) -> tuple[Mark, ...]:
        return tuple(Mark(self.observed.outline(cell), role) for cell in sorted(cells))


def _attacks_remain(desk: Desk) -> bool:
    return attacks_tonight(desk) < len(desk.state.plants) and bool(desk.state.night.waiting)


def attacks_tonight(desk: Desk) -> int:
    """Targets that were rolled at or pruned."""
    names = [move.json["event"] for move in desk.moves if move.state.round == desk.state.round]
    steps = [name for name in names if name in ("target", "roll", "prune")]
    return sum(first == "target" != second for first, second in pairwise(steps))
