"""The ways in which a history may have gone on: nothing, moves, a take-back, a foul, or too much to follow."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.games.common.events import forcing
from companion.games.engine import Illegal, Json, Malformed
from companion.games.interface.game import AnyGame
from companion.games.refereeing.layouts import ANY, Look, Place
from companion.games.refereeing.questions import Foul, Remark
from companion.games.refereeing.referee import UNUSUAL, USUAL, Move
from companion.tracking.history import OVERRULED, History, Step
from companion.tracking.places.sight import Sight
from companion.tracking.scene import Scene
from companion.tracking.witnesses import Witnesses
from companion.words.message import Message

BEAM_MARGIN = 8.0  # nats behind the best
TAKE_BACK = {"event": "takeback"}
REMEMBERED = 16  # things that have gone, and may only have been hidden
WIDTH = 6  # chains of moves of one length that are taken further
LONGEST = 40  # moves between two observations: a day's growth of six plants, twice over


@dataclass(frozen=True, eq=False)
class _Chain:
    """A history with the moves that it has made since the last observation."""

    scene: Scene
    witnesses: Witnesses
    players: tuple[int | None, ...] = ()  # of those that took a turn
    unfinished: bool = False  # it makes sense only if a move follows
    due: bool = False  # its last move had to be made
    supposed: bool = False  # it has more moves than anyone was seen to make

    @property
    def history(self) -> History:
        return self.scene.history


@dataclass(frozen=True)
class _Forbidden:
    move: Move[Any]
    why: Message
    cost: float


class Search:
    """For one sight."""

    def __init__(self, game: AnyGame, sight: Sight) -> None:
        self._referee, self._rules, self._lines, self._sight = game.equipment.referee, game.rules, game.lines, sight
        self._now, self._priors = sight.observation, sight.observation.priors

    def scene(self, history: History, begun: bool = True, look: Look | None = None) -> Scene:
        return Scene(history, self._sight, self._referee.look(history.state) if look is None else look, begun)

    def children(self, history: History, best: float = math.inf) -> list[History]:
        """`best` is the cost of the best that other histories have found."""
        start = _Chain(self.scene(self._arrived(history)), Witnesses(history.seats))
        one_foul = False  # explains it all, and so no run of moves that nobody saw may
        frontier, endings = [start, *self._taken_back(start), *self._let_stand(start)], list[History]()
        for _ in range(LONGEST):
            longer: list[_Chain] = []
            for chain in frontier:
                options = [*self._extensions(chain)]
                longer += [option for option in options if isinstance(option, _Chain)]
                forbidden = [option for option in options if isinstance(option, _Forbidden)]
                one_foul |= chain is start and any(set(wrong.move.at) >= start.scene.plain for wrong in forbidden)
                if not chain.unfinished and not any(isinstance(option, _Chain) and option.due for option in options):
                    endings += self._endings(chain, forbidden, best + BEAM_MARGIN)
            best = min([best, *(ending.total for ending in endings)])
            # What is still unexplained will cost about as much as another move, whichever way it goes.
            longer = [c for c in longer if c.history.cost + min(c.scene.debt, UNUSUAL) < best + BEAM_MARGIN]
            if not (frontier := self._likeliest([c for c in longer if not (one_foul and c.supposed)])):
                break
        return endings

    def joined(self, history: History, move: Move[Any]) -> History:
        """The game carries on from the table, as the move says."""
        played = self._played(history, move, firm=True)
        assert isinstance(played, History)
        return replace(played, sight=self._sight, excused={}, foul=None, fouled=frozenset(), opening=None)

    def _arrived(self, history: History) -> History:
        sight, things = self._sight, self._sight.things
        caught_up = () if self._priors.watched else history.behind  # a picture is taken once the move is made
        excused = {p: was for p, was in history.excused.items() if p not in caught_up and _stands(sight, p, was[0])}
        rests_on = [step.move.uses[:1] if step.move.uses else step.move.at for step in history.steps[-1:]]
        refuted = sum(nats for part in sight.parts for place, nats in part.refuted.items() if (place,) in rests_on)
        return replace(
            history.costing(sight.cost + refuted),
            excused=excused,
            behind=history.behind.intersection(excused),
            settled=history.settled.intersection([*things, *sorted(history.settled, key=lambda p: p[1])[-REMEMBERED:]]),
            sight=sight,
            unpaid=0.0,
        )

    def _taken_back(self, chain: _Chain) -> Iterator[_Chain]:
        scene, history = chain.scene, chain.history
        last = history.steps[-1] if history.steps else None
        if last is None or last.tapped or last.firm or self._sight.waiting:
            return
        used, look = last.move.uses and last.move.uses[0], self._referee.look(last.before)
        undone = [place for place, found in scene.unused.items() if used and found.undoes == used]
        restored = [place for place in scene.misfits if not self._sight.at(place).cost(look.get(place))]
        moved = [place for place in scene.misfits if look.get(place) != scene.look.get(place)]
        withdrawn = last.move.retractable and used not in self._sight.things and any(scene.changed.values())
        if not (undone or moved or withdrawn) or self._rules.outcome(history.state):
            return
        back = replace(history, state=last.before, steps=history.steps[:-1], settled=history.settled.union(undone))
        back = back.saying(TAKE_BACK).costing(self._priors.take_back, wary=1)
        player, shown = last.move.player, bool(undone or restored)
        back = back if shown or withdrawn else back.costing(self._priors.further_move)  # it would have to be supposed
        for cost, witnesses, _ in self._witnessed(chain, Move((), (*undone, *scene.misfits), player=player)):
            yield _Chain(
                self.scene(back.costing(cost), look=look), witnesses, () if shown else (player,), unfinished=not shown
            )

    def _let_stand(self, chain: _Chain) -> Iterator[_Chain]:
        history = chain.history
        if history.foul and history.foul.accept and chain.scene.debt:
            stood = self._played(history, Move(history.foul.accept, told=()), firm=True)
            if isinstance(stood, History):
                stood = replace(
                    stood,
                    foul=None,
                    fouled=frozenset(),
                    settled=stood.settled | (stood.fouled & self._sight.things.keys()),
                )
                yield _Chain(self.scene(stood.costing(self._priors.let_stand)), chain.witnesses, unfinished=True)

    def _extensions(self, chain: _Chain) -> Iterator[_Chain | _Forbidden]:
        scene, state = chain.scene, chain.history.state
        in_turn = [option for move in self._offered(scene) for option in self._made(chain, move)]
        if due := [option for option in in_turn if isinstance(option, _Chain) and option.due]:
            yield due[0]
            return
        yield from in_turn
        turn, robots = state.turn, state.setup.robots
        if turn is None or not scene.debt:
            return
        reaching = {chain.witnesses.seats.whose(arm.bearing)[0] for arm in self._now.visits if turn not in robots}
        explained = any(isinstance(option, _Chain) and option.scene.misfit < scene.misfit for option in in_turn)
        for player in range(len(state.setup.players)):
            if player != turn and (player in reaching or not explained):
                yield from self._out_of_turn(chain, player)

    def _offered(self, scene: Scene) -> Iterator[Move[Any]]:
        state = scene.history.state
        yield from self._referee.moves(state, scene)
        for kind, value, player in scene.history.awaited:  # the camera is only catching up with a tap
            for thing in scene.new(kind):
                if ANY in (value, thing.value) or value in thing.values:
                    yield Move((), uses=(thing.place, thing.value), player=player, any_time=True, cost=-1, told=())
        revised = {place: cost for place in scene.changed if (cost := self._sight.at(place).revision) < math.inf}
        if unexplored := {place: scene.changed[place] for place, cost in revised.items() if not cost}:
            yield Move(self._referee.correct(state, unexplored), due=True, told=())
        for places in dict.fromkeys([tuple(revised), *((place,) for place in [*revised][:3])]) if revised else ():
            if events := self._referee.correct(state, {place: scene.changed[place] for place in places}):
                yield Move(events, cost=sum(revised[place] for place in places), told=())

    def _out_of_turn(self, chain: _Chain, player: int) -> Iterator[_Chain | _Forbidden]:
        history, turn = chain.history, self._rules.read_event({"event": "turn", "player": player})
        try:
            state = self._rules.apply(history.state, turn)
        except Illegal:
            return
        for move in self._referee.moves(state, self.scene(replace(history, state=state))):
            if move.player == player and not (move.any_time or move.amends):
                late = replace(
                    chain, scene=self.scene(history.costing(self._priors.out_of_turn, 1), look=chain.scene.look)
                )
                options = self._made(late, replace(move, events=(turn, *move.events)))
                yield from (o if isinstance(o, _Chain) else replace(o, cost=o.cost + 1) for o in options)

    def _made(self, chain: _Chain, move: Move[Any]) -> Iterator[_Chain | _Forbidden]:
        scene, sight = chain.scene, self._sight
        if sight.waiting and move.cost > UNUSUAL:  # the hand may be hiding a plainer explanation
            return
        history = self._played(chain.history, move)
        if not isinstance(history, History):
            yield from [_Forbidden(move, history.message, max(move.cost - USUAL, 0))] if history else ()
            return
        if move.due and history.state == scene.history.state:
            return
        look, cost, doubted = (
            self._referee.look(history.state),
            move.cost * (not move.due),
            any(scene.doubts(p) or sight.at(p).odd for p in move.at),
        )
        if scene.history.fouled.intersection(move.at) and not scene.debt:  # what was a foul has become legal
            cost -= self._priors.let_stand
        if move.uses:
            found = sight.things[move.uses[0]]
            cost, doubted = cost + found.doubt + found.rivals.get(move.uses[1], 0.0), doubted or found.doubted
        # What the rules change by themselves, such as a caterpillar's meal, the family has yet to follow.
        due = [p for p in scene.look if move.at and p not in move.at and p not in look and p not in scene.misfits]
        history = replace(history, excused={**history.excused, **{p: (sight.at(p).value, OVERRULED) for p in due}})
        players = (*chain.players, move.player) if move.player is not None and not move.any_time else chain.players
        for arm_cost, witnesses, arm in self._witnessed(chain, move):
            own_arm = arm and arm not in dict(chain.witnesses.used) and not witnesses.unwitnessed
            supposed = len(players) > max(len(chain.players), 1) and not own_arm
            made = history.costing(
                cost + arm_cost + self._priors.further_move * supposed,
                wary=2 if doubted else int(witnesses.unwitnessed),
            )
            if arm and move.events and move.player is not None:
                made = replace(made, steps=(*made.steps[:-1], replace(made.steps[-1], seat=(move.player, arm.bearing))))
            yield _Chain(
                self.scene(made, look=look), witnesses, players, due=move.due, supposed=chain.supposed or supposed
            )

    def _witnessed(self, chain: _Chain, move: Move[Any]) -> Iterator[tuple[float, Witnesses, Any]]:
        places = move.uses[:1] if move.uses else move.at
        outlines = [outline for place in places if (outline := self._sight.outline(place)) is not None]
        since = min((self._sight.at(p).since for p in places if p in chain.scene.misfits), default=-math.inf)
        until = self._sight.things[move.uses[0]].until if move.uses else math.inf
        return chain.witnesses.of(move, outlines, (since, until), self._now, chain.history.state.setup.robots)

    def _played(self, history: History, move: Move[Any], firm: bool = False) -> History | Illegal | None:
        """None if it is no move at all. A `firm` one is the family's word, and breaks no rule."""
        amended = history.steps[-1:] if move.amends else ()
        before = state = amended[0].before if amended else history.state
        events, lines, remarks = [], list[Json](), [move.remark] if move.remark else []
        for event in move.events:
            try:
                made, after, error = self._applied(state, event)
            except (Illegal, Malformed):
                return None
            ruling = self._referee.ruling(state, event, error) if error and not firm else None
            if isinstance(ruling, Illegal):
                return None if ruling.code == "over" else ruling
            remarks += [ruling] if ruling else []
            lines += self._lines(state, made, after) if move.told is None or event in move.told else ()
            events.append(made)
            state = after
        for event in (event for event in move.told or () if event not in move.events):
            lines += self._lines(history.state, *self._applied(history.state, event)[:2])
        kept = tuple(line for step in amended for line in step.lines)
        step = Step(tuple(events), before, state, lines=(*kept, *lines), move=move, firm=firm or move.told == ())
        return replace(
            history,
            news=(*history.news, *lines, *remarks, *move.questions),
            state=state,
            steps=(*history.steps[: len(history.steps) - len(amended)], step) if events else history.steps,
            settled=history.settled.union(move.uses[:1] if move.uses else ()),
            awaited=() if move.uses or lines else history.awaited,
        )

    def _applied(self, state: Any, event: Any) -> tuple[Any, Any, Illegal | None]:
        """The event as it can be played, the state after it, and the rule for which it had to be forced."""
        try:
            return event, self._rules.apply(state, event), None
        except Illegal as error:
            return forcing(event), self._rules.apply(state, forcing(event)), error

    def _likeliest(self, chains: Sequence[_Chain]) -> list[_Chain]:
        def rank(chain: _Chain) -> float:
            return chain.history.cost + chain.scene.misfit + chain.witnesses.idle / 2

        distinct: dict[Hashable, _Chain] = {}
        for chain in sorted(chains, key=rank):
            scene, stakes = chain.scene, self._referee.stakes(chain.history.state)
            key = (frozenset(scene.misfits), frozenset(scene.unused), stakes, chain.players, len(scene.steps))
            if len(distinct) < WIDTH:
                distinct.setdefault(key, chain)
        return [*distinct.values()]

    def _endings(self, chain: _Chain, forbidden: Sequence[_Forbidden], bound: float) -> Iterator[History]:
        """Whatever the moves leave unexplained was misread, or is a foul, or was played unseen."""
        scene, priors = chain.scene, self._priors
        history = replace(chain.history, seats=chain.witnesses.seats).costing(chain.witnesses.idle)
        if history.foul and any(self._is_wrong(scene, place) for place in history.fouled):
            history = history.costing((priors.let_stand + 1) * bool(chain.players))  # nobody takes a turn round a foul
        elif history.foul:
            history = replace(history, foul=None, fouled=frozenset())
        owed = scene.debt
        if self._sight.waiting:
            yield replace(history, unpaid=owed)
            return
        if self._rules.outcome(history.state):  # the pieces are being put away
            yield self._paid(history, scene, min(owed, priors.foul - 1))
            return
        yield self._paid(history, scene, owed, wary=2 * (owed > priors.unsure_absence))
        if owed <= priors.unsure_absence or history.cost + priors.foul / 2 > bound:
            return
        if self._now.reading.hidden and any(map(self._sight.is_at_the_edge, scene.plain)):  # the rest may be beyond it
            yield self._paid(history.saying(Remark(self._now.reading.why)), scene, priors.foul)
            return
        foul_cost = priors.foul / (1 + bool(history.foul)) + priors.further_move * bool(chain.players)
        for wrong in forbidden:
            accept = tuple(map(forcing, wrong.move.events))
            forced = self._played(history, replace(wrong.move, events=accept), firm=True)
            left = self.scene(forced).owed if isinstance(forced, History) else scene.owed
            places = {
                *wrong.move.at,
                *(wrong.move.uses or ())[:1],
            } & scene.owed.keys() | scene.owed.keys() - left.keys()
            rest = sum(cost for place, cost in left.items() if place not in places) + wrong.cost
            yield self._fouling(
                history, scene, wrong.why, accept * isinstance(forced, History), places, foul_cost + rest
            )
        if chain.players:  # moves that leave the table broken are no explanation of it
            return
        things = owed - sum(scene.owed[place] for place in scene.misfits)
        unexplained = things + priors.each_place * sum(scene.owed[place] > 0 for place in scene.misfits)
        if scene.misfits and (why := self._referee.objection(history.state, scene)):
            accept = self._referee.correct(history.state, scene.changed)
            yield self._fouling(history, scene, why, accept, set(scene.misfits), foul_cost + 1 + unexplained)
        if scene.misfits and priors.lost < 2 * priors.sure and (move := self._referee.join(history.state, scene)):
            joined = self.joined(history, move)
            yield self._paid(joined, self.scene(joined), priors.lost + unexplained)

    def _is_wrong(self, scene: Scene, place: Place) -> bool:
        evidence = self._sight.evidence.get(place)
        return place in scene.owed or place in scene.unused or bool(evidence and evidence.hidden)

    def _fouling(
        self, history: History, scene: Scene, why: Message, accept: tuple[Any, ...], places: set[Place], cost: float
    ) -> History:
        gone = [place for place in sorted(places, key=repr) if scene.changed.get(place, ANY) is None]
        marks = scene.marks(gone, "restore") + scene.marks(sorted(places.difference(gone), key=repr), "remove")
        foul = Foul(why, self._referee.put_back(history.state, scene), accept, marks)
        return self._paid(replace(history, foul=foul, fouled=frozenset(places)), scene, cost, wary=2)

    def _paid(self, history: History, scene: Scene, cost: float, wary: int = 0) -> History:
        excused = {
            place: (scene.changed[place], misfit) for place, misfit in scene.misfits.items() if scene.owed[place]
        }
        return replace(
            history.costing(cost, wary),
            excused={**history.excused, **excused},
            settled=history.settled.union(scene.unused.keys() - history.fouled),
        )


def _stands(sight: Sight, place: Place, value: Hashable) -> bool:
    evidence = sight.at(place)
    return evidence.hidden or evidence.value == value
