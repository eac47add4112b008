"""Scripts a game of Matchstix for a film, such as the demo."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from companion.games.matchstix import rules
from companion.games.matchstix.film import scenes
from companion.games.matchstix.film.style import Card, StickStyle, house_card
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.deck import POINTS_BY_SIZE
from companion.games.matchstix.rules.events import Act
from companion.games.matchstix.rules.layout import STICKS, Action, Layout, Pattern, Stick
from companion.games.setup import make_setup
from companion.staging.camera import Pose
from companion.staging.film import Film, Json, Thing, Touch
from companion.staging.film.stage import StageFor, demo_stage
from companion.vision.arrays import Array

ROOM = (range(6), range(-1, 2))  # the joints that the layout may use
PLACES = [(x, y) for x in (0, 2.5, 5) for y in (-2.3, 2.3)] + [(x, y) for x in (-1.5, 6.5) for y in (-0.9, 0.9)]
CARD_WIDTH = 78.0  # millimetres
DEMO_PILE = 2  # cards


def demo() -> Film:
    rng = np.random.default_rng([0, 6])
    game = Script(rng, 2, StickStyle(), house_card, partial(demo_stage, rng))
    game.film.opening = [{"event": "pile", "count": DEMO_PILE}]
    game.state = rules.apply(game.state, game.film.opening[0])
    while not game.state.over:
        game.act()
        if game.state.actions:
            game.claim({game.state.turn: game.layout})  # the first player has a turn more, and so a card more
    game.finished().ending["scores"] = rules.scores(game.state)
    return game.film


class Script:
    def __init__(
        self,
        rng: Generator,
        players: int,
        style: StickStyle,
        card: Callable[[Pattern, int], Card],
        stage_for: StageFor,
        turn: float = 0,
        seed: int = 0,
    ) -> None:
        self.rng, self.players, self.style, self.card, self.seed = rng, players, style, card, seed
        self.state = rules.start(make_setup("matchstix", self.players))
        self.step = scenes.STICK / (1 - self.style.gap)
        self.table_pose = Pose(turn=turn)
        self.pose = self.table_pose  # of the layout, which may be shifted
        places = [self.table_pose.place(np.array(place) * self.step) for place in PLACES]
        in_view = np.vstack([Pose(x, y).rectangle(CARD_WIDTH * 1.3, CARD_WIDTH * 1.3) for x, y in places])
        stage = stage_for(players, in_view)
        self.card_places = []
        for player in range(self.players):
            nearest = int(np.linalg.norm(np.array(places) - stage.beside(player), axis=1).argmin())
            self.card_places.append(places.pop(nearest))
        x, y = places[rng.integers(len(places))]
        self.side = Pose(x, y, rng.uniform(0, 180))
        self.lying: dict[int, Layout] = {}
        self.unmatched: set[int] = set()  # players whose card lies there unscored
        things = {stick: self._stick(stick) for stick in self.layout} | {("spare", 0): self._spare(0)}
        self.film = Film(stage, rng, things)  # type: ignore[arg-type]

    @property
    def layout(self) -> Layout:
        return self.state.layout

    def act(self, linger: float = 0.0) -> None:
        action, player = self._action(), self.state.turn
        lines, touches = [{"event": action.kind, "player": player}], self._touches(action, self.layout)
        self.state = rules.apply(self.state, Act.of(action))
        for owner in [owner for owner in self.unmatched if sticks.matches(self.layout, self.lying[owner])]:
            lines.append(self._claimed(owner, self.lying[owner]))  # it still lies there, and now it matches
        self.film.reach(player, *touches, events=lines, linger=linger)

    def claim(self, cards: dict[int, Layout]) -> None:
        """Players lay cards down at the same time, having first picked up any that they had left lying."""
        cards = {player: card for player, card in cards.items() if rules.may_score(self.state, player)}
        with self.film.together():
            for player in [player for player in self.lying if cards]:
                self.film.reach(player, Touch(self.card_places[player], {("card", player): None}))
                del self.lying[player]
                self.unmatched.discard(player)
        with self.film.together():
            for player, card in cards.items():
                touch = Touch(self.card_places[player], {("card", player): self._card(card, player)})
                self.film.reach(player, touch, events=[self._claimed(player, card)])
                self.lying[player] = card

    def _claimed(self, player: int, card: Layout) -> Json:
        claim = {"event": "claim", "player": player, "sticks": sticks.sticks_json(card)}
        self.state = rules.apply(self.state, claim | {"points": POINTS_BY_SIZE[len(card)]})
        matches = sticks.matches(self.layout, card)
        self.unmatched = self.unmatched - {player} if matches else self.unmatched | {player}
        return {"event": "claim", "player": player, "matches": matches}

    def finished(self) -> Film:
        cards = [
            {"sticks": sticks.sticks_json(card), "matches": sticks.matches(self.layout, card)}
            for card in self.lying.values()
        ]
        table = {"sticks": sticks.sticks_json(self.layout), "spare": STICKS - len(self.layout), "cards": cards}
        self.film.wait(1.0)
        self.film.ending = {"table": table}
        return self.film

    def _action(self) -> Action:
        """Each kind about equally often, keeping four sticks or more so that a card may always match."""
        kinds: dict[str, list[Action]] = {}
        for action in rules.legal_actions(self.layout, self.state.previous):
            fits = not action.lay or all(x in ROOM[0] and y in ROOM[1] for x, y in sticks.ends(action.lay))
            if fits and len(action.after(self.layout)) >= min(POINTS_BY_SIZE):
                kinds.setdefault(action.kind, []).append(action)
        actions = kinds[str(self.rng.choice(sorted(kinds)))]
        return actions[self.rng.integers(len(actions))]

    def _touches(self, action: Action, layout: Layout) -> list[Touch]:
        spares = STICKS - len(layout)
        side = (self.side.x, self.side.y)
        lift = Touch(self._middle(action.lift), {action.lift: None}) if action.lift else None
        lay = Touch(self._middle(action.lay), {action.lay: self._stick(action.lay)}) if action.lay else None
        return [
            lift or Touch(side, {("spare", spares - 1): None}),
            lay or Touch(side, {("spare", spares): self._spare(spares)}),
        ]

    def _middle(self, stick: Stick) -> Array:
        return self.pose.place(np.mean(sticks.ends(stick), axis=0) * self.step)

    def _stick(self, stick: Stick) -> Thing:
        edges = [sticks.ends(stick)]
        return partial(scenes.lay_layout, sticks=edges, style=self.style, pose=self.pose, seed=self.seed)

    def _spare(self, index: int) -> Thing:
        return partial(scenes.lay_stick, style=self.style, pose=self.side.moved(0, (index - 1) * 20, index * 4))

    def _card(self, pattern: Layout, player: int) -> Thing:
        card = self.card(sticks.pattern(pattern), POINTS_BY_SIZE[len(pattern)])
        x, y = self.card_places[player]
        turn = self.film.stage.seats[player] + 180 + self.rng.uniform(-20, 20)
        return partial(scenes.lay_card, card=card, pose=Pose(x, y, turn), width=CARD_WIDTH)
