"""Tables drawn in text."""

from textwrap import dedent

from companion.games.fairy.rules.plant import Plant, from_label
from companion.games.fyra.rules.pile import COLOURS


def pile_of(drawing):
    """The colours' initials, such as `R B . W`."""
    by_initial = {colour[0].upper(): colour for colour in COLOURS}
    return {cell: by_initial[initial] for cell, initial in _words_in(drawing)}


def plant_of(drawing):
    """Rows of labels, such as `base:E stem:EW .`"""
    return Plant({cell: from_label(label) for cell, label in _words_in(drawing)})


def layout_of(drawing):
    """Sticks drawn as `-` and `|` between joints drawn as `+`."""
    sticks = set()
    for row, text in enumerate(dedent(drawing).strip("\n").splitlines()):
        for col, letter in enumerate(text):
            if letter in "-|":
                x, y = col // 2, row // 2
                sticks.add((x, y, x + 1, y) if letter == "-" else (x, y, x, y + 1))
    return frozenset(sticks)


def _words_in(drawing):
    for row, line in enumerate(drawing.strip().splitlines()):
        yield from (((col, row), word) for col, word in enumerate(line.split()) if word != ".")
