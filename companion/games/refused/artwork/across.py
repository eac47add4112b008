"""The house pictures that run across, 78 mm high and 56 mm wide for each card.

Every card gets something of its own, so that neither a child nor a camera mistakes one middle part for another.
"""

from companion.games.refused.artwork import scenery as art
from companion.staging.drawing.shapes import Shape, box, circle, ellipse, eye, line, path, star


def snail() -> list[Shape]:
    return [
        box(0, 64, 112, 14, art.GREEN),
        line("M19 34 L14 21 M28 34 L33 20", art.YELLOW, 2.6),
        path("M11 42 C9 24 37 24 36 42 Q37 54 52 54 L92 56 Q102 60 108 68 L28 68 Q11 66 11 42 Z", art.YELLOW),
        *eye(14, 20, 4.4),
        *eye(33, 19, 4.4),
        art.smile(23, 40, 11),
        circle(73, 36, 26, art.PURPLE),
        line("M73 36 C80 34 80 46 71 45 C58 43 62 23 76 24 C95 27 93 55 72 55 C52 54 48 28 62 19", art.PINK, 3.4),
        *art.daisy(44, 71, art.WHITE),
    ]


def ladybird() -> list[Shape]:
    return [
        path("M0 70 Q50 50 112 64 L112 78 0 78 Z", art.DARK_GREEN),
        line("M46 56 L40 68 35 68 M68 56 L68 69 63 69 M88 56 L94 68 89 69", art.INK, 2.2),
        line("M20 36 Q17 25 10 23 M28 34 Q29 23 35 19", art.INK, 1.4),
        *art.spots(art.INK, (10, 23, 2.4), (35, 19, 2.4), (25, 46, 15)),
        path("M34 58 C32 2 106 2 104 58 Z", art.RED),
        *art.spots(art.INK, (48, 42, 5), (66, 27, 5.5), (70, 48, 6.5), (86, 34, 5), (93, 50, 4)),
        *eye(18, 42, 4),
        *eye(28, 42, 4),
        art.smile(23, 51, 9, art.WHITE),
        *art.daisy(99, 13, art.WHITE, 1.4),
    ]


def whale() -> list[Shape]:
    body = "M8 48 C6 16 60 18 92 30 Q128 46 139 32 Q124 26 126 13 Q140 14 145 24 Q152 13 164 16 Q163 30 150 34"
    return [
        *art.sun(96, 13),
        art.waves(52, 168, 78, "#4cc3ee"),
        line("M42 24 Q42 9 34 13 M42 24 Q43 4 51 11", "#4cc3ee", 2.6),
        path(f"{body} C144 66 90 70 50 69 Q10 69 8 48 Z", art.NAVY),
        path("M9 52 Q50 60 96 66 Q70 70 50 69 Q14 69 9 52 Z", art.WHITE),
        path("M68 52 Q74 76 94 73 Q90 58 82 50 Z", art.BLUE),
        *eye(32, 42, 4.6),
        circle(42, 49, 3, art.PINK),
        *art.spots(art.BLUE, (70, 33, 3), (80, 37, 2.2), (89, 38, 1.6)),
        *art.fish(151, 66, art.ORANGE, 1.2),
    ]


def fox() -> list[Shape]:
    return [
        box(0, 66, 168, 12, "#79b84a"),
        *art.fir(96, 34, 0.95),
        path("M104 44 C118 14 146 8 163 16 C160 50 132 62 104 52 Z", art.ORANGE),
        path("M144 14 Q154 12 163 16 Q162 29 156 37 L151 30 146 32 147 24 141 22 Z", art.WHITE),
        line("M62 54 L59 70 M71 54 L72 70 M94 54 L92 70 M102 52 L106 70", art.DARK_BROWN, 4.4),
        box(38, 34, 72, 25, art.ORANGE, 12),
        path("M10 40 L12 16 24 26 36 26 48 16 50 40 Q44 54 30 60 Q16 54 10 40 Z", art.ORANGE),
        path("M14 21 L21 27 14 31 Z M46 21 L39 27 46 31 Z", art.DARK_BROWN),
        path("M10 40 Q24 40 30 55 Q36 40 50 40 Q44 54 30 60 Q16 54 10 40 Z", art.WHITE),
        *eye(22, 37, 3.2),
        *eye(38, 37, 3.2),
        circle(30, 56, 3.2, art.INK),
        box(143, 62, 5, 9, art.CREAM),
        path("M136 63 C137 51 154 51 155 63 Z", art.RED),
    ]


def submarine() -> list[Shape]:
    return [
        path("M0 72 Q40 64 84 72 Q130 78 168 68 L168 78 0 78 Z", art.SAND),
        line("M94 22 L94 9 87 9", art.GREY, 3.4),
        box(70, 18, 32, 16, art.RED, 4),
        path("M122 44 L142 22 148 24 142 44 148 64 142 66 Z", art.RED),
        line("M140 44 L155 44", art.GREY, 3),
        ellipse(155, 44, 3.2, 13, art.WHITE),
        path("M8 45 C8 22 100 22 144 40 L144 48 C100 68 8 68 8 45 Z", art.YELLOW),
        circle(32, 45, 11, art.ICE).edged(art.ORANGE, 2.4),
        *eye(28, 43, 2.8),
        *eye(36, 43, 2.8),
        art.smile(32, 49, 7),
        *(circle(x, 45, 5.5, art.NAVY).edged(art.ORANGE, 2) for x in (68, 84, 100)),
        *art.fish(42, 16, art.PINK),
        *art.spots(art.ICE, (158, 22, 2.5), (152, 13, 3.4), (160, 8, 1.8)),
        star(126, 68, 6, art.PINK),
    ]


def bus() -> list[Shape]:
    faces = ((48, art.SAND), (70, art.BROWN), (118, art.PINK), (142, art.LIME))
    return [
        box(0, 66, 168, 12, art.SLATE),
        box(120, 11, 20, 12, art.BLUE, 2),
        box(142, 15, 12, 8, art.PURPLE, 2),
        box(8, 21, 152, 43, art.RED, 7),
        box(8, 49, 152, 4, art.WHITE),
        path("M8 28 L32 28 32 45 8 45 Z", art.ICE),
        *(box(x - 9, 28, 18, 16, art.ICE, 2) for x, _ in faces),
        *(circle(x, 38, 5.6, colour) for x, colour in faces),
        *(circle(x + side, 37, 0.9, art.INK) for x, _ in faces for side in (-2, 2)),
        *(art.smile(x, 39.6, 4) for x, _ in faces),
        box(84, 27, 20, 36, art.YELLOW, 2),
        box(87, 30, 6, 20, art.NAVY),
        box(95, 30, 6, 20, art.NAVY),
        circle(11, 57, 3.4, art.YELLOW),
        *art.wheel(34, 63, 9.5),
        *art.wheel(134, 63, 9.5),
        *art.cloud(98, 11),
    ]


def crocodile() -> list[Shape]:
    return [
        art.waves(64, 224, 78, art.TEAL),
        *(star(x, y, 7, art.DARK_GREEN, 3, 0.5) for x, y in ((92, 32), (106, 31), (120, 31), (134, 31), (148, 33))),
        *(star(x, y, 6, art.DARK_GREEN, 3, 0.5) for x, y in ((162, 37), (176, 40), (189, 38))),
        path("M10 28 L56 44 10 56 Z", "#b3243c"),
        path("M12 29 L16 38 21 32 25 41 30 35 34 43 39 38 Z M12 56 L16 48 21 54 26 47 31 52 Z", art.WHITE),
        path(
            "M8 28 Q4 17 16 18 L58 30 Q130 28 170 40 Q204 46 214 18 C226 62 170 64 120 63 L16 63 Q6 62 9 56 L52 45 Z",
            art.GREEN,
        ),
        path("M56 56 L170 56 Q150 64 120 63 L56 63 Z", art.LIME),
        circle(15, 22, 1.4, art.INK),
        circle(69, 28, 9, art.GREEN),
        *eye(69, 28, 6),
        line("M96 52 L94 69 86 70 M150 50 L156 60 150 70 142 70", art.DARK_GREEN, 6),
        box(126, 27, 13, 39, art.RED, 6),
        box(126, 40, 13, 12, art.WHITE),
        *art.bird(152, 19, art.PURPLE, 1.5),
        *art.cloud(96, 14, 1.1),
        *art.spots(art.DARK_GREEN, (118, 44, 3), (146, 43, 2.4), (181, 50, 2.4), (196, 48, 2)),
    ]


def train() -> list[Shape]:
    return [
        box(0, 70, 224, 8, art.BROWN),
        line("M40 59 L200 59", art.INK, 2),
        *art.cloud(43, 10, 0.9),
        path("M14 20 L25 20 23 38 16 38 Z M12 54 L4 66 14 66 Z", art.INK),
        box(9, 36, 30, 24, art.RED, 7),
        box(32, 24, 20, 36, art.RED, 2),
        box(30, 21, 24, 4, art.INK, 2),
        box(36, 29, 12, 12, art.ICE, 2),
        *art.spots(art.INK, (72, 38, 8), (84, 33, 10), (96, 38, 8)),
        box(61, 38, 46, 22, art.GREEN, 2),
        star(84, 48, 7, art.YELLOW),
        box(117, 30, 46, 29, art.YELLOW, 14),
        box(134, 24, 12, 7, art.ORANGE, 2),
        line("M128 32 L128 57 M152 32 L152 57", art.ORANGE, 3),
        box(173, 26, 45, 34, art.BLUE, 3),
        box(171, 21, 49, 6, art.PURPLE, 3),
        *(box(x, 32, 10, 14, art.WHITE, 2) for x in (177, 190.5, 204)),
        *art.wheel(41, 61, 9, art.YELLOW),
        *(shape for x in (21, 71, 97, 127, 153, 183, 208) for shape in art.wheel(x, 64, 6)),
    ]


def dachshund() -> list[Shape]:
    return [
        box(0, 67, 224, 11, art.TEAL),
        line("M198 40 Q214 34 212 16", art.BROWN, 4.5),
        line("M66 52 L64 68 60 68 M79 52 L80 68 76 68 M184 52 L182 68 178 68 M196 50 L200 68 196 68", art.BROWN, 6),
        box(44, 32, 160, 26, art.BROWN, 13),
        path("M8 33 Q22 29 26 22 C38 10 54 20 56 36 L52 52 Q42 48 38 43 Q8 46 8 33 Z", art.BROWN),
        path("M18 43 Q18 53 23 52 Q27 51 26 43 Z", art.RED),
        path("M40 20 C56 16 58 50 46 50 C38 48 38 30 40 20 Z", art.DARK_BROWN),
        circle(9, 33, 3.6, art.INK),
        *eye(31, 28, 3.8),
        box(88, 31, 78, 28, art.BLUE, 3),
        *(box(x, 31, 5, 28, art.WHITE) for x in (93, 103)),
        *(star(x, 45, 8, art.YELLOW) for x in (128, 151)),
        line("M62 33 L60 57", art.RED, 4),
        line("M144 32 L148 22", art.INK, 0.6),
        ellipse(150, 14, 8, 9, art.RED),
    ]


# Each picture's background, and what draws it.
ACROSS = {
    "snail": ("#bfe9ff", snail),
    "ladybird": ("#c6e86b", ladybird),
    "whale": ("#fff3c4", whale),
    "fox": ("#bfe8d2", fox),
    "submarine": ("#1673b8", submarine),
    "bus": ("#8fd8f5", bus),
    "crocodile": ("#ffdf70", crocodile),
    "train": ("#d9c8f7", train),
    "dachshund": ("#ffd3dc", dachshund),
}
