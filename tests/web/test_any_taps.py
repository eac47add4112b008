"""Random taps, edits, undos and restarts through the routes, for each game."""

import itertools
import json
from random import Random

import pytest

from companion.games import NAMES, load
from companion.games.setup import make_setup
from companion.play.table import Table
from companion.web.app import create_app
from companion.web.guard import Pace
from companion.web.sharing import Sharing

PLAYERS = ["Ann", "Bo", "Cy"]
# Each is a hand that no move of a random game holds, with what would give it away.
SECRETS = {
    "fyra": ([["white"] * 4], '["white","white","white","white"]'),
    "matchstix": ([{"sticks": [[[0, 0], [1, 0]]], "points": 77}], '"points":77'),
    "fairy": ([{"kind": "golden_leaf", "buds": "NESW"}], '"kind":"golden_leaf","buds":"NESW"'),
    "refused": (["yeti:1/2"], "yeti"),
    "other": (["yeti"], "yeti"),  # it keeps no hand, even for the seat that sends one
}


class Household:
    """The table screen and Bo's phone."""

    def __init__(self, folder, game):
        self.folder, self.game, self.table, self.taps = folder, game, None, itertools.count()
        self.restart()

    def restart(self):
        if self.table:
            self.table.close()
        self.table = Table(self.folder, lambda: None)
        self.table.open()
        app = create_app(self.table, Sharing(self.folder / "phones"), Pace(itertools.count().__next__))
        self.screen, self.phone = app.test_client(), app.test_client()
        if self.table.activity.session is None:
            self.screen.post(f"/api/start/{self.game}", json={"players": PLAYERS})
        self.phone.post("/api/phone/seat", json={"key": self.table.activity.key, "seat": 1})
        shown = self.phone.post("/api/phone/hand", json={"hand": SECRETS[self.game][0]})
        assert self.leaks(shown.text) == (self.game != "other")

    def leaks(self, text):
        return SECRETS[self.game][1] in text.replace(" ", "").replace("\n", "")

    def get(self, path):
        answer = self.screen.get(f"/api/{path}")
        assert answer.status_code == 200 and not self.leaks(answer.text)
        return answer.json

    def tap(self, action, **body):
        state = self.get("state")["state"]
        body |= {"key": state["key"], "seen": state["view"]["version"], "tap": f"t{next(self.taps)}"}
        answer = self.screen.post(f"/api/game/{action}", json=body)
        assert answer.status_code in (200, 400) and not self.leaks(answer.text)
        return answer.json if answer.status_code == 200 else None


def offered(view, random):
    """Anything that the screen has a button for."""
    found = []
    json.loads(json.dumps(view), object_hook=lambda thing: found.append(thing.get("event")) or thing)
    events = [event for event in found if isinstance(event, dict) and event["event"] != "finish"]
    return random.choice([*events, {"event": "score", "player": random.randrange(3), "score": random.randrange(4)}])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", NAMES)
def test_the_result_is_that_of_the_final_moves_and_no_hand_gets_out(tmp_path, game, seed):
    random, rules, home = Random(seed), load(game).rules, Household(tmp_path, game)
    setup = make_setup(game, PLAYERS)
    script = (event.to_json() for event in load(game).playout(setup, random))
    standing, earlier, undone, edits = [], [], [], 0
    for _ in range(70):
        action = random.choices(["script", "tap", "edit", "undo", "redo", "restart"], [12, 2, 3, 2, 1, 0.5])[0]
        number, wanted = random.randint(1, max(1, len(standing))), None
        if action in ("script", "tap"):
            event = (action == "script" and next(script, None)) or offered(home.get("state")["state"]["view"], random)
            wanted = [*standing, event] if home.tap("play", events=[event]) else None
        elif action == "edit" and standing:
            events = [offered(home.get(f"history/0/at/{number - 1}")["view"], random)] * random.randrange(2)
            promised = home.tap("preview", number=number, events=events)
            if done := home.tap("edit", number=number, events=events):
                wanted, edits = [*standing[: number - 1], *events, *standing[number:]], edits + 1
                assert [player["score"] for player in done["state"]["view"]["players"]] == promised["scores"][1]
        elif action in ("undo", "redo"):
            source, other = (earlier, undone) if action == "undo" else (undone, earlier)
            assert bool(home.tap(action)) == bool(source)
            if source:
                other.append(standing)
                standing = source.pop()
        elif action == "restart":
            home.restart()
        if wanted is not None:
            earlier, undone, standing = [*earlier, standing], [], wanted

        story, afresh = home.get("history/0")["story"], rules.start(setup)
        assert [move["event"] for move in story] == standing
        for event in (event for move in story for event in move["played"]):
            afresh = rules.apply(afresh, event)
        assert home.table.activity.session.state == afresh
        assert home.get("history")["games"][0]["scores"] == rules.scores(afresh)
    home.get("history/1/export")
    home.table.close()
    assert edits and not any(home.leaks(file.read_text("latin-1")) for file in tmp_path.rglob("*") if file.is_file())
