"""A pack stores what was taught: each piece's picture and label."""

from dataclasses import dataclass

from companion.vision.reading import Picture


@dataclass(frozen=True, eq=False)
class Sample:
    label: str
    picture: Picture  # the piece's face: upright, rectified, in its true proportions


@dataclass(frozen=True, eq=False)
class Pack:
    """Hashed by identity, so that a reader can cache what it derives from one."""

    game: str
    samples: tuple[Sample, ...]
