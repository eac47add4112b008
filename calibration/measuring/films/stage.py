"""A random table, lamp and camera for a film."""

from dataclasses import dataclass

from numpy.random import Generator

from companion.staging.arms import any_arm
from companion.staging.canvas import Sun
from companion.staging.film.stage import HOMELY, Stage, framing, seated
from companion.staging.lamps import any_lamp
from companion.staging.tables import any_table
from companion.vision.arrays import Array


@dataclass(frozen=True)
class Shoot:
    seed: int = 0
    height: int = 720
    rate: int = 15  # frames a second

    @property
    def is_sharp(self) -> bool:
        """Enough for a person to count a card's fine strokes, and to tell a die's speckles from its pips."""
        return self.height >= 1080

    def stage(self, rng: Generator, players: int, in_view: Array) -> Stage:
        size = (self.height * 16 // 9 // 2 * 2, self.height)
        camera = framing(size, rng.uniform(0, 32), rng.uniform(-12, 12), in_view)
        seats, shadows = seated(rng, rng.uniform(0, 360), players)
        table, sun = any_table(rng), Sun(shadows, rng.uniform(0.2, 0.5), rng.uniform(0.1, 0.4))
        lamp, noise = any_lamp(rng, HOMELY), rng.uniform(2, 5)
        return Stage(camera, table, sun, lamp, noise, self.rate, tuple(any_arm(rng) for _ in seats), seats)
