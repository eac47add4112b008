"""Follows a game of Matchstix: explains each change in the sticks as actions, and checks the cards that are shown."""

from collections.abc import Sequence

from companion.games.engine import Illegal, Json
from companion.games.matchstix import rules
from companion.games.matchstix.referee.actions import arms_of, likeliest, ways
from companion.games.matchstix.referee.cards import Card, Cards
from companion.games.matchstix.referee.fouls import foul_for, table_event
from companion.games.matchstix.referee.observed import ObservedSticks, observe_first, observe_next, strip
from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.events import Act, FixStick, read_stick
from companion.games.matchstix.rules.layout import Action, Layout
from companion.games.matchstix.rules.state import Acted
from companion.tracking.arms import Visit
from companion.tracking.refereeing import ARM_PATIENCE, Answer, Desk, Observation, Question
from companion.tracking.registration import looks_the_same, unit
from companion.vision.geometry import SQUARE, size_of
from companion.vision.reading import Array, Reading

PATIENCE = 2  # further looks before a doubtful change is believed
HAND_ROOM = 0.2  # stick lengths round a change that must be clear of arms: the stick may still be between the fingers
FEWEST_TO_JOIN = 3  # sticks; fewer are a line that is being laid out
SIDE_PLACES = 12  # where spare sticks have lately lain


class Referee:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._cards = Cards(desk)
        self._settled: ObservedSticks | None = None  # the last look that was explained
        self._latest: ObservedSticks | None = None
        self._before_start: ObservedSticks | None = None  # sticks that are not yet the starting line
        self._side: list[Array] = []
        self._stick_away = False  # the last action removed a stick that has not turned up at the side

    def watched(self) -> Sequence[Array]:
        observed = self._settled
        return [observed.outline(stick) for stick in observed.layout] if observed else []

    def grids(self) -> Sequence[Array | None]:
        return [self._latest.grid if self._latest else None]

    def table(self, reading: Reading) -> Json:
        """The game's own layout stands in for a doubtful reading of it."""
        layout = self._desk.state.layout
        if reading.status == "ok" or self._settled is None or self._desk.foul:
            return reading.table
        cards = [
            {"sticks": sticks.sticks_json(card.pattern), "matches": sticks.matches(layout, card.pattern)}
            for card in self._cards.lying
        ]
        return {"sticks": sticks.sticks_json(layout), "spare": sticks.STICKS - len(layout), "cards": cards}

    def see(self, observation: Observation) -> None:
        cards = self._cards.new_in(observation)
        if (
            self._settled is None
            and not self._desk.moves
            and not observation.photo
            and not self._has_begun(observation)
        ):
            return
        state = self._desk.state
        observed = observe_next(
            observation, self._settled.layout if self._settled else state.layout, self._settled, self._side
        )
        self._latest = observed or self._latest
        early = [] if state.solo else [card for card in cards if self._came_first(card, observed)]
        for card in early:
            self._cards.claim(card, observed)
        if observed and not state.over:
            self._follow_sticks(observed)
        if state.solo:
            self._cards.score_open_cards()
        for card in [] if state.solo else [card for card in cards if card not in early]:
            self._cards.claim(card, observed)

    def carry_on(self, observation: Observation) -> None:
        observed = observe_first(observation)
        if observed is None:
            raise Illegal("The camera sees no shape of sticks to carry on from.")
        self._desk.play(table_event(observed.layout))
        self._settle(observed)

    def _has_begun(self, observation: Observation) -> bool:
        """Waits for the starting line, unless the family is evidently playing on from some other shape."""
        observed, line = observe_first(observation), self._desk.state.layout
        if observed is None or (observation.reading.hidden and observation.arm_in_view):
            return False
        if sticks.matches(observed.layout, line):
            return True
        earlier, self._before_start = self._before_start, observed
        then = (
            observe_next(observation, earlier.layout, earlier, [p.centre for p in earlier.spares]) if earlier else None
        )
        if earlier and then and FEWEST_TO_JOIN <= len(earlier.layout) <= sticks.STICKS:
            was, now = (atlas.distance(layout, line) or 0 for layout in (earlier.layout, then.layout))
            if ways(earlier.layout, then.layout, most=1) and now >= was:
                self._desk.play(table_event(earlier.layout))
                self._settle(earlier)
                return True
        self._desk.tell(f"Lay {len(line)} sticks in a straight line to start, or carry on from this table.")
        if observation.reading.status != "ok":
            self._desk.look_again()
        return False

    def _came_first(self, card: Card, observed: ObservedSticks | None) -> bool:
        """A card counts against the layout as it was when the card came, though a stick has moved since."""
        state = self._desk.state
        if observed is None or not sticks.matches(state.layout, card.pattern, state.mirror):
            return False
        changed = self._shown(observed, state.layout) ^ state.layout
        arms = [arm for stick in changed for arm in observed.observation.reached(observed.outline(stick))[:1]]
        if sticks.matches(observed.layout, card.pattern, state.mirror):
            return False
        return card.arm is None or all(card.arm.start <= arm.end for arm in arms)

    def _follow_sticks(self, observed: ObservedSticks) -> None:
        state, observation = self._desk.state, observed.observation
        shown = self._shown(observed, state.layout)
        if shown == state.layout and not observed.askew:
            marks = self._desk.foul.marks if self._desk.foul else ()
            if (observed.unseen and observation.arm_in_view) or any(
                observation.covered(mark.outline) for mark in marks
            ):
                self._desk.look_again(0.5)
            else:
                self._desk.all_clear()
                self._settle(observed)
            return
        found = [] if observed.askew else ways(state.layout, shown)
        if self._wait_for_better(observed, shown, explained=bool(found)):
            return
        if self._lifted_stick_is_back(observed, shown):
            self._desk.take_back()
            self._stick_away = False
            found = ways(self._desk.state.layout, shown)
            if not found:
                self._settle(observed)
                return
        if shown == self._desk.state.previous and found:
            self._put_back(found[0][0], observed)
        elif legal := [way for way in found if self._is_legal(way)]:
            made = likeliest(legal, observed)
            for action, arm in made:
                self._act(action, self._likeliest_arm(action, observed) if len(made) == 1 else arm, shown)
            self._stick_away = made[-1][0].kind == "remove" and self._one_has_left_the_picture(observed)
            self._settle(observed)
        else:
            self._desk.flag_foul(foul_for(self._desk.state, shown, observed))

    def _one_has_left_the_picture(self, observed: ObservedSticks) -> bool:
        """Not if something has changed among the spares: two that lie close together may be read as one."""
        earlier = self._settled
        if earlier is None or earlier.count != sticks.STICKS or observed.count >= sticks.STICKS:
            return False
        around = (spare.centre + SQUARE * size_of(spare.outline) for spare in earlier.spares)
        return all(
            looks_the_same(earlier.observation.reading.picture, observed.observation.reading.picture, place)
            for place in around
        )

    def _lifted_stick_is_back(self, observed: ObservedSticks, shown: Layout) -> bool:
        """A stick that was carried out of the picture, and counted as removed, was only being thought about."""
        layout = self._desk.state.layout
        laid = shown > layout and len(shown) == len(layout) + 1 and sticks.in_one_piece(shown)
        return self._stick_away and laid and observed.count == sticks.STICKS and self._can_take_back()

    def _shown(self, observed: ObservedSticks, known: Layout) -> Layout:
        """The `known` layout with what the camera has seen change, so that the family's corrections stand."""
        if self._settled:
            return (known | (observed.layout - self._settled.layout)) - (self._settled.layout - observed.layout)
        corrected = {read_stick(move.event.stick) for move in self._desk.moves if isinstance(move.event, FixStick)}
        return (observed.layout - corrected) | (known & corrected)

    def _wait_for_better(self, observed: ObservedSticks, shown: Layout, explained: bool) -> bool:
        observation = observed.observation
        if observation.photo:
            return False
        changed = shown ^ self._desk.state.layout
        outlines = [*map(observed.outline, changed), *(strip(piece.outline) for piece in observed.askew)]
        room = HAND_ROOM * unit(observed.grid, min(observed.layout)[:2])
        in_hand = self._settled is not None and observed.count < self._settled.count
        unfinished = in_hand or observed.unseen or (not explained and observation.looks < ARM_PATIENCE)
        if any(observation.covered(outline, room) for outline in outlines) or (observation.arm_in_view and unfinished):
            self._desk.look_again(0.5)
            return True
        doubtful = in_hand or observed.askew or changed & observed.doubted
        unwitnessed = not any(map(observation.reached, outlines))
        if observation.looks < (PATIENCE if doubtful else 1 if unwitnessed or not explained else 0):
            self._desk.look_again()
            return True
        return False

    def _is_legal(self, way: Sequence[Action]) -> bool:
        state = self._desk.state
        try:
            for action in way:
                state = rules.apply(state, Act.of(action).to_json())
        except Illegal:
            return False
        return True

    def _put_back(self, action: Action, observed: ObservedSticks) -> None:
        """Either the last action is being taken back, or this one undoes it, which is not allowed."""
        desk, state = self._desk, self._desk.state
        foul = foul_for(state, state.previous, observed)
        arm = next(iter(arms_of(action, observed)), None)
        player, sure = desk.seats.whose(arm.bearing) if arm else (None, False)
        if not self._can_take_back():
            desk.flag_foul(foul)
            return
        event, settled = desk.moves[-1].json, self._settled

        def take_back() -> None:
            desk.take_back()
            self._settle(observed)

        def object_after_all() -> None:
            desk.play(event)
            self._settled = settled
            desk.flag_foul(foul)

        text = "The sticks are back as they were. Was the last action taken back?"
        if sure and player != state.last.player:
            desk.flag_foul(foul)
            desk.ask(Question(text, (Answer("Yes", take_back), Answer("No"))))
        else:
            take_back()
            desk.ask(Question(text, (Answer("Yes"), Answer("No", object_after_all))))

    def _can_take_back(self) -> bool:
        return self._desk.before is not None and self._desk.moves[-1].json["event"] == "action"

    def _likeliest_arm(self, action: Action, observed: ObservedSticks) -> Visit | None:
        """Others may have pointed at the same place, so that of the player on turn comes first."""
        seats, turn = self._desk.seats, self._desk.state.turn

        def strangeness(arm: Visit) -> tuple[bool, bool]:
            return seats.intruder(arm.bearing, turn) is not None, seats.whose(arm.bearing)[0] != turn

        return min(reversed(arms_of(action, observed)), key=strangeness, default=None)

    def _act(self, action: Action, arm: Visit | None, shown: Layout) -> None:
        desk, state = self._desk, self._desk.state
        intruder = desk.seats.intruder(arm.bearing, state.turn) if arm else None
        if intruder is not None and self._can_take_back() and intruder == state.last.player:
            second_thoughts = ways(desk.before.layout, shown, most=1)
            if second_thoughts and action.after(state.layout) == shown:  # the same stick, tried somewhere else
                desk.take_back()
                action, intruder = second_thoughts[0][0], None
        on_turn = desk.state.turn
        if intruder is None:
            desk.play(Act.of(action).to_json() | ({"force": True} if desk.state.previous == shown else {}))
        else:
            desk.play({"event": "turn", "player": intruder}, Act.of(action).to_json() | {"force": True})
        last: Acted = desk.state.last
        desk.report(last.kind, player=last.player)
        if arm and intruder is not None:
            self._ask_who(on_turn, intruder, action, arm)
        elif arm:
            desk.seats.learn(on_turn, arm.bearing)

    def _ask_who(self, on_turn: int, intruder: int, action: Action, arm: Visit) -> None:
        desk, names = self._desk, self._desk.state.setup.players
        turn_move = len(desk.moves) - 1

        def it_was_on_turn() -> None:
            desk.edit(turn_move)
            desk.seats.correct(on_turn, arm.bearing)

        answers = (Answer(names[intruder]), Answer(names[on_turn], it_was_on_turn))
        desk.ask(Question(f"It was {names[on_turn]}'s turn. Who made that {action.kind}?", answers))

    def _settle(self, observed: ObservedSticks) -> None:
        self._settled = self._latest = observed
        self._stick_away &= observed.count < sticks.STICKS
        self._side = [*self._side, *(piece.centre for piece in observed.spares)][-SIDE_PLACES:]
