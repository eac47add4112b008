"""Shorthand for the rules' tests."""

import pytest

from companion.games import load
from companion.games.engine import Illegal
from companion.games.setup import make_setup
from tests.english import english

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


class Game:
    """`game.do("turn", player=1)` plays an event and returns what is announced."""

    def __init__(self, name, players, **options):
        self.rules, self.views, self._name = load(name).rules, load(name).views, name
        self.state = self.rules.start(make_setup(name, NAMES[:players], options))

    def do(self, event, /, **fields):
        before, event = self.state, self.rules.read_event({"event": event, **fields})
        self.state = self.rules.apply(before, event)
        return english(self.views.announce(before, event, self.state))

    def refuses(self, event, /, **fields):
        with pytest.raises(Illegal) as raised:
            self.do(event, **fields)
        return raised.value.code

    def view(self, seat=None, hand=()):
        return english(self.views.view(self.state, seat, self.views.read_hand(hand)))

    def hints(self, seat=None, hand=()):
        return load(self._name).hints(self.state, seat, self.views.read_hand(hand))

    @property
    def scores(self):
        return self.rules.scores(self.state)

    @property
    def outcome(self):
        return self.rules.outcome(self.state)
