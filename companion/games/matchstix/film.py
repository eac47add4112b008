"""A game of Matchstix on film, with cards claimed in turn and out, and the usual mishaps."""

from functools import partial

import numpy as np
from numpy.random import Generator

from companion.games.matchstix import artwork, rules, scenes
from companion.games.matchstix import layout as sticks
from companion.games.matchstix.deck import POINTS_BY_SIZE
from companion.games.matchstix.guesses import Card, StickLook, any_card, any_sticks
from companion.games.matchstix.layout import STICKS, Action, Layout, Stick
from companion.games.setup import make_setup
from companion.staging.camera import Pose
from companion.staging.film import Film, Json, Thing, Touch
from companion.staging.film_stage import Shoot, any_stage
from companion.vision.reading import Array

MISHAPS = ("point", "broken", "takeback", "shift", "lamp", "knock", "linger", "wrong card", "mirror card")
ROOM = (range(6), range(-1, 2))  # the joints that the layout may use
PLACES = [(x, y) for x in (0, 2.5, 5) for y in (-2.3, 2.3)] + [(x, y) for x in (-1.5, 6.5) for y in (-0.9, 0.9)]
CARD_WIDTH = 78.0  # millimetres
CARD_PIXELS = 200
CLAIM_SHARE = 0.8  # of the actions after which a card matches: far more than in real play, to end the game soon
DEMO_PILE = 1  # cards


def film(shoot: Shoot) -> Film:
    rng = np.random.default_rng([shoot.seed, 6])
    game = _Game(rng, shoot)
    if shoot.short:
        game.film.opening = [{"event": "pile", "count": DEMO_PILE}]
        game.state = rules.apply(game.state, game.film.opening[0])
    for mishap in [] if shoot.short else rng.permutation(MISHAPS):
        game.act_with(str(mishap))
    while not game.state.over:
        game.act()
        if shoot.short and game.state.actions:
            game.claim({game.state.turn: game.layout})
        elif not shoot.short and rng.random() < CLAIM_SHARE:
            game.claim(dict.fromkeys(rng.choice(game.players, rng.integers(1, 4)).tolist(), game.layout))
    game.film.wait(1.0)
    game.film.ending = {"table": game.table()} | ({"scores": rules.scores(game.state)} if shoot.short else {})
    return game.film


class _Game:
    def __init__(self, rng: Generator, shoot: Shoot) -> None:
        self.players = 2 if shoot.short else 3 + shoot.seed % 4
        self.rng, self.shoot = rng, shoot
        self.state = rules.start(make_setup("matchstix", self.players))
        self.look = StickLook() if shoot.short else any_sticks(rng)
        self.step = scenes.STICK / (1 - self.look.gap)
        self.table_pose = Pose(turn=0 if shoot.short else rng.uniform(-10, 10))
        self.pose = self.table_pose  # of the layout, which may be shifted
        places = [self.table_pose.place(np.array(place) * self.step) for place in PLACES]
        in_view = np.vstack([Pose(x, y).rectangle(CARD_WIDTH * 1.3, CARD_WIDTH * 1.3) for x, y in places])
        stage = any_stage(rng, shoot, self.players, in_view)
        self.card_places = []
        for player in range(self.players):
            nearest = int(np.linalg.norm(np.array(places) - stage.beside(player), axis=1).argmin())
            self.card_places.append(places.pop(nearest))
        x, y = places[rng.integers(len(places))]
        self.side = Pose(x, y, rng.uniform(0, 180))
        self.lying: dict[int, Layout] = {}
        things = {stick: self._stick(stick) for stick in self.layout} | {("spare", 0): self._spare(0)}
        self.film = Film(stage, rng, things)  # type: ignore[arg-type]

    @property
    def layout(self) -> Layout:
        return self.state.layout

    def act_with(self, mishap: str) -> None:
        player = self.state.turn
        if mishap == "point":
            self.film.reach(int(self.rng.integers(self.players)), Touch(self._middle(min(self.layout)), seconds=0.8))
        elif mishap == "broken":
            bridges = [stick for stick in sorted(self.layout) if not sticks.in_one_piece(self.layout - {stick})]
            for bridge in bridges[:1]:
                self._there_and_back(Action(bridge, None), {"event": "illegal"}, [])
        elif mishap == "takeback":
            action = self._action()
            self._there_and_back(action, {"event": action.kind, "player": player}, [{"event": "takeback"}])
        elif mishap == "shift":
            x, y, turn = self.rng.uniform(-1, 1, 3) * (12, 12, 2)
            self.pose = self.table_pose.moved(x, y, turn)
            self.film.reach(player, Touch(self._middle(min(self.layout)), {s: self._stick(s) for s in self.layout}))
        elif mishap == "lamp":
            self.film.switch_lamp()
        elif mishap == "knock":
            self.film.knock()
        self.act(linger=2.0 * (mishap == "linger"))
        if mishap.endswith("card"):
            other = sticks.mirrored(self.layout) if mishap == "mirror card" else self._action().after(self.layout)
            self.claim({int(self.rng.integers(self.players)): other})

    def act(self, linger: float = 0.0) -> None:
        action, player = self._action(), self.state.turn
        line = {"event": action.kind, "player": player}
        self.film.reach(player, *self._touches(action, self.layout), events=[line], linger=linger)
        self.state = rules.apply(self.state, action.to_event())

    def claim(self, cards: dict[int, Layout]) -> None:
        """Players lay cards down at the same time, having first picked up any that they had left lying."""
        cards = {player: card for player, card in cards.items() if rules.may_score(self.state, player)}
        with self.film.together():
            for player in [player for player in self.lying if cards]:
                self.film.reach(player, Touch(self.card_places[player], {("card", player): None}))
                del self.lying[player]
        with self.film.together():
            for player, card in cards.items():
                line = {"event": "claim", "player": player, "matches": sticks.matches(self.layout, card)}
                touch = Touch(self.card_places[player], {("card", player): self._card(card, player)})
                self.film.reach(player, touch, events=[line])
                self.lying[player] = card
                claim = {"event": "claim", "player": player, "sticks": sticks.sticks_json(card)}
                self.state = rules.apply(self.state, claim | {"points": POINTS_BY_SIZE[len(card)]})

    def table(self) -> Json:
        cards = [
            {"sticks": sticks.sticks_json(card), "matches": sticks.matches(self.layout, card)}
            for card in self.lying.values()
        ]
        return {"sticks": sticks.sticks_json(self.layout), "spare": STICKS - len(self.layout), "cards": cards}

    def _action(self) -> Action:
        """Each kind about equally often, keeping four sticks or more so that a card may always match."""
        kinds: dict[str, list[Action]] = {}
        for action in rules.legal_actions(self.layout, self.state.previous):
            fits = not action.lay or all(x in ROOM[0] and y in ROOM[1] for x, y in sticks.ends(action.lay))
            if fits and len(action.after(self.layout)) >= min(POINTS_BY_SIZE):
                kinds.setdefault(action.kind, []).append(action)
        actions = kinds[str(self.rng.choice(sorted(kinds)))]
        return actions[self.rng.integers(len(actions))]

    def _there_and_back(self, action: Action, there: Json, back: list[Json]) -> None:
        self.film.reach(self.state.turn, *self._touches(action, self.layout), events=[there])
        undone = Action(action.lay, action.lift)
        self.film.reach(self.state.turn, *self._touches(undone, action.after(self.layout)), events=back)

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
        return partial(scenes.lay_layout, sticks=edges, look=self.look, pose=self.pose, seed=self.shoot.seed)

    def _spare(self, index: int) -> Thing:
        return partial(scenes.lay_stick, look=self.look, pose=self.side.moved(0, (index - 1) * 20, index * 4))

    def _card(self, pattern: Layout, player: int) -> Thing:
        drawn, points = sticks.pattern(pattern), POINTS_BY_SIZE[len(pattern)]
        if self.shoot.short:
            card = Card(artwork.card(drawn, points).to_picture(CARD_PIXELS), ())
        else:
            card = any_card(self.shoot.seed, [sticks.ends(stick) for stick in drawn], points, bold=True)
        x, y = self.card_places[player]
        turn = self.film.stage.seats[player] + 180 + self.rng.uniform(-20, 20)
        return partial(scenes.lay_card, card=card, pose=Pose(x, y, turn), width=CARD_WIDTH)
