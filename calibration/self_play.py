"""Plays the robot's levels against each other, with seeds: `python -m calibration.self_play [GAME...] [--games N]`."""

import argparse
import math
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from calibration.measuring.dealer import Dealer
from companion.games import BOXED, load
from companion.games.interface.robots import ENOUGH, Mind, Request
from companion.games.interface.search import AT_RANDOM, EASY, HARD, MEDIUM
from companion.games.setup import make_setup

CHILD = -1  # a stand-in for a five-year-old, who plays as the medium robot does, or else at random
CHILD_SEES = 0.5  # how often it is the former
PAIRINGS = ((EASY, CHILD), (EASY, AT_RANDOM), (MEDIUM, EASY), (HARD, MEDIUM), (HARD, AT_RANDOM))
TITLES = {CHILD: "child", AT_RANDOM: "random", EASY: "easy", MEDIUM: "medium", HARD: "hard"}
LONGEST = 4000  # requests; a game that stalls is judged as it stands


class Match:
    def __init__(self, game: str, levels: Sequence[int], seed: int) -> None:
        self._game, self._levels, self._rng = load(game), levels, Random(seed)
        self._dealer = Dealer(game, Random(-seed - 1))
        self.state = self._game.rules.start(make_setup(game, len(levels)))
        self._hands: list[tuple[Any, ...]] = [() for _ in levels]
        self._done = [set[str]() for _ in levels]
        self._gifts: list[tuple[int, Any]] = []
        self.slowest = 0.0  # seconds of thought

    def winners(self) -> tuple[int, ...]:
        for _ in range(LONGEST):
            if not self._one_request() and (outcome := self._game.rules.outcome(self.state)):
                return outcome.winners
        outcome = self._game.rules.outcome(self._game.rules.apply(self.state, {"event": "finish"}))
        return outcome.winners if outcome else ()

    def _one_request(self) -> bool:
        """Claims and dealing come first, as they do at a table, and pests last."""
        seats = range(len(self._levels))
        at_once = self._game.name == "fairy" and not self.state.night  # so a quick look says who should go first
        asked = [(seat, self._ask(seat, AT_RANDOM if at_once else self._levels[seat])) for seat in seats]
        wishes = [(seat, r) for seat, r in asked if r and (r.events or r.wants or r.parts_with is not None)]
        if wishes:
            seat, request = min(wishes, key=lambda pair: _urgency(pair[1]))
            self._carry_out(seat, (at_once and self._ask(seat, self._levels[seat])) or request)
        elif not self.state.over:
            self._play(self._dealer.event(self.state))
        return bool(wishes)

    def _ask(self, seat: int, level: int) -> Request | None:
        if level == CHILD:
            level = MEDIUM if self._rng.random() < CHILD_SEES else AT_RANDOM
        started = time.process_time()
        assert self._game.robot
        request = self._game.robot(self.state, Mind(seat, level, self._hands[seat], self._done[seat], self._rng))
        self.slowest = max(self.slowest, time.process_time() - started)
        return request

    def _carry_out(self, seat: int, request: Request) -> None:
        for _ in range(request.wants):
            if (piece := self._dealer.draw(self.state, [piece for hand in self._hands for piece in hand])) is not None:
                self._hands[seat] += (piece,)
        if request.parts_with is not None:
            at = self._hands[seat].index(request.parts_with)
            self._hands[seat] = self._hands[seat][:at] + self._hands[seat][at + 1 :]
        if request.to is not None:
            self._gifts.append((request.to, request.parts_with))
        self._done[seat].add(request.chore)
        if len(self._gifts) == len(self._levels):  # all pass at once
            self._hand_over_gifts()
        for event in request.events:
            self._play(event)

    def _hand_over_gifts(self) -> None:
        while self._gifts:
            player, gift = self._gifts.pop()
            self._hands[player] += (gift,)

    def _play(self, event: Any) -> None:
        rules, views, before = self._game.rules, self._game.views, self.state
        event = rules.read_event(event)
        self.state = rules.apply(before, event)
        self._hands = [views.hand_after(hand, at, before, event, self.state) for at, hand in enumerate(self._hands)]
        self._hand_over_gifts()
        for done in self._done:
            done.discard(ENOUGH)


def _urgency(request: Request) -> int:
    if request.by_itself or request.wants or request.chore:
        return 0 if request.by_itself else 1 if request.wants else 2
    return {"caterpillar": 4, "rot": 5}.get(request.piece.partition(":")[0], 3)


def share_won(game: str, level: int, rival: int, games: int, first_seed: int = 0) -> tuple[float, float]:
    """With a shared win counted as its share, and the seats taken in turn. Also the longest that any robot thought."""
    players, won, slowest = max(2, load(game).rules.PLAYERS[0]), 0.0, 0.0
    for seed in range(first_seed, first_seed + games):
        match = Match(game, [level if seat == seed % players else rival for seat in range(players)], seed)
        winners = match.winners()
        won, slowest = won + (seed % players in winners) / max(len(winners), 1), max(slowest, match.slowest)
    return won / games, slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=BOXED)
    parser.add_argument("--games", type=int, default=204)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    print("| game |", *(f"{TITLES[one]} against {TITLES[other]} |" for one, other in PAIRINGS), "slowest move |")
    for game in args.names:
        results = [share_won(game, *pairing, args.games, args.first_seed) for pairing in PAIRINGS]
        cells = (f"{share:.0%} ± {196 * math.sqrt(share * (1 - share) / args.games):.0f} |" for share, _ in results)
        print(f"| {load(game).title()} |", *cells, f"{max(slowest for _, slowest in results):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
