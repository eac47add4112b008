"""The house pictures that run down, 56 mm wide and 78 mm high for each card."""

from companion.games.refused.artwork import scenery as art
from companion.staging.drawing.shapes import Shape, around, both_sides, box, circle, ellipse, eye, line, path, star


def owl() -> list[Shape]:
    feathers = ((22, 90), (34, 90), (28, 99), (21, 108), (35, 108), (28, 117))
    return [
        *art.stars(art.YELLOW, (28, 11, 4), (46, 9, 3), (45, 148, 3)),
        path("M8 52 L10 24 21 33 Q28 31 35 33 L46 24 48 52 C58 100 46 132 28 132 C10 132 -2 100 8 52 Z", art.BROWN),
        ellipse(28, 102, 15, 26, art.CREAM),
        *(art.smile(x, y, 6, art.BROWN) for x, y in feathers),
        *both_sides(28, path("M7 72 C20 86 14 112 9 120 Q0 96 7 72 Z", art.DARK_BROWN), circle(18, 50, 10, art.YELLOW)),
        *eye(18, 50, 7),
        *eye(38, 50, 7),
        path("M24 58 L32 58 28 68 Z", art.ORANGE),
        line("M0 138 L56 133", art.DARK_BROWN, 7),
        *both_sides(28, line("M19 130 L18 137 M23 130 L23 137", art.YELLOW, 2.4)),
        ellipse(13, 146, 7, 3.4, art.GREEN).turned(-30, 13, 146),
    ]


def icecream() -> list[Shape]:
    return [
        path("M9 92 L47 92 28 150 Z", "#e0a04a"),
        line("M14 96 L37 120 M27 94 L41 109 M17 113 L33 131 M42 96 L19 120 M29 94 L15 109", art.BROWN, 1.1),
        ellipse(28, 79, 21, 16, art.DARK_BROWN),
        *art.spots(art.DARK_BROWN, (13, 91, 5.5), (23, 94, 6), (34, 93, 6), (43, 90, 5.5)),
        ellipse(28, 59, 20, 14, art.CREAM),
        circle(29, 39, 17, "#ff5fa2"),
        line("M31 18 Q32 10 38 8", art.DARK_GREEN, 1.2),
        circle(30, 20, 5.5, art.RED),
        *eye(23, 38, 3.2),
        *eye(35, 38, 3.2),
        art.smile(29, 45, 9),
        *art.stars(art.WHITE, (10, 138, 4), (46, 130, 3.4)),
    ]


def penguin() -> list[Shape]:
    return [
        path("M0 136 L22 130 56 135 56 156 0 156 Z", art.WHITE),
        *art.spots(art.WHITE, (48, 12, 2), (20, 9, 1.6), (50, 34, 1.6), (6, 40, 1.8)),
        *both_sides(28, ellipse(18, 137, 8, 4, art.ORANGE), path("M12 76 Q0 94 4 114 L14 98 Z", art.INK)),
        path("M10 52 C8 20 48 20 46 52 C54 100 52 135 28 135 C4 135 2 100 10 52 Z", art.INK),
        ellipse(28, 103, 15, 28, art.WHITE),
        *art.spots(art.WHITE, (21, 50, 8.5), (35, 50, 8.5), (28, 56, 9)),
        *art.spots(art.INK, (21, 48, 2.2), (35, 48, 2.2)),
        path("M23 53 L33 53 28 61 Z", art.ORANGE),
        path("M12 37 C14 16 42 16 44 37 Z", art.RED),
        circle(28, 19, 4.5, art.YELLOW),
        line("M11 68 Q28 75 45 68 M38 72 L40 96", art.RED, 6.5),
        *art.fish(32, 147, art.BLUE),
    ]


def rocket() -> list[Shape]:
    return [
        *art.stars(art.YELLOW, (47, 14, 4), (7, 46, 3), (50, 92, 2.6), (7, 214, 3.4), (49, 222, 2.6)),
        path("M16 172 C4 196 22 204 28 229 C34 204 52 196 40 172 Z", art.ORANGE),
        path("M22 172 C16 188 25 194 28 208 C31 194 40 188 34 172 Z", art.YELLOW),
        path("M19 160 L37 160 42 174 14 174 Z", art.GREY),
        *both_sides(28, path("M14 116 Q2 130 4 166 L16 152 Z", art.RED)),
        path("M28 8 C50 40 46 120 40 162 L16 162 C10 120 6 40 28 8 Z", art.WHITE),
        path("M28 8 Q37 21 40.4 40 L15.6 40 Q19 21 28 8 Z", art.RED),
        circle(28, 58, 9.5, art.ICE).edged(art.BLUE, 2.6),
        circle(28, 59, 6, art.LIME),
        *eye(28, 58, 3),
        box(12.5, 88, 31, 7, art.BLUE),
        star(28, 109, 9, art.ORANGE),
        line("M28 128 L28 160", art.RED, 4.5),
    ]


def lighthouse() -> list[Shape]:
    return [
        *both_sides(28, path("M28 44 L56 30 56 58 Z", "#fff6b0")),
        box(18, 33, 20, 22, art.YELLOW).edged(art.INK, 1.4),
        path("M14 33 L28 16 42 33 Z", art.RED),
        circle(28, 44, 5, art.WHITE),
        path("M17 58 L39 58 47 200 9 200 Z", art.WHITE),
        path("M16.3 70 L39.7 70 41 94 15 94 Z M13.4 122 L42.6 122 44 146 12 146 Z", art.RED),
        box(11, 54, 34, 6, art.INK, 2),
        box(24, 101, 8, 14, art.NAVY, 4),
        *art.bird(47, 108, art.BLUE, 0.7),
        path("M21 200 L21 180 C21 170 35 170 35 180 L35 200 Z", art.TEAL),
        path("M0 216 L5 197 22 194 38 198 51 194 56 216 Z", art.SLATE),
        art.waves(209, 56, 234, art.BLUE),
        *art.fish(26, 223, art.YELLOW),
    ]


def robot() -> list[Shape]:
    steel = "#8fa3bd"
    return [
        line("M28 30 L28 16", art.INK, 1.8),
        circle(28, 14, 4.5, art.RED),
        box(22, 62, 12, 20, art.SLATE),
        box(6, 40, 44, 12, art.RED, 2),
        box(10, 29, 36, 36, steel, 6),
        *eye(20, 43, 5.6),
        *eye(36, 43, 5.6),
        box(18, 54, 20, 6, art.WHITE, 2),
        line("M23 54 L23 60 M28 54 L28 60 M33 54 L33 60", art.INK, 0.7),
        *both_sides(28, line("M14 90 Q5 96 7 128", art.SLATE, 4.5), circle(7, 133, 4.6, art.RED)),
        *both_sides(28, line("M20 146 L19 210", art.SLATE, 7), circle(19.5, 181, 6, art.WHITE)),
        box(12, 82, 32, 66, art.BLUE, 5),
        box(17, 92, 22, 24, art.WHITE, 3),
        path("M28 112 C12 102 23 92 28 100 C33 92 44 102 28 112 Z", art.RED),
        *art.spots(art.YELLOW, (20, 127, 3), (28, 127, 3), (36, 127, 3)),
        box(0, 219, 56, 15, art.PURPLE),
        *both_sides(28, path("M5 220 C5 204 25 200 25 210 L25 220 Z", art.RED)),
    ]


def sunflower() -> list[Shape]:
    return [
        line("M28 50 C22 100 34 140 28 196", art.DARK_GREEN, 4.5),
        *around(29, 44, 12, ellipse(29, 27, 4.4, 7.5, art.YELLOW).edged(art.ORANGE, 0.6)),
        circle(29, 44, 13, art.DARK_BROWN),
        *eye(24, 41, 3),
        *eye(34, 41, 3),
        art.smile(29, 48, 9, art.WHITE),
        path("M27 112 Q28 88 52 88 Q50 112 27 112 Z M29 144 Q4 144 4 120 Q28 120 29 144 Z", art.GREEN),
        line("M27 112 L45 94 M29 144 L11 126", art.DARK_GREEN, 1),
        ellipse(44, 128, 3.4, 5, art.WHITE),
        ellipse(44, 135, 7, 4.6, art.YELLOW),
        line("M42 131.4 L42 138.6 M46 131.4 L46 138.6", art.INK, 1.6),
        box(0, 222, 56, 12, art.DARK_BROWN),
        path("M11 190 L45 190 40 226 16 226 Z", "#d9602e"),
        box(8, 183, 40, 10, "#b4461c", 2),
        *art.daisy(28, 208, art.WHITE, 1.4),
    ]


def giraffe() -> list[Shape]:
    coat = "#ffbe2e"
    patches = ((33, 88, 4), (38, 104, 4.4), (31, 146, 4.4), (37, 166, 4.6), (30, 184, 4), (38, 200, 5), (17, 222, 5))
    return [
        box(0, 298, 56, 14, art.GREEN),
        line("M43 44 L46 200", art.DARK_BROWN, 4.5),
        path("M26 50 L42 44 46 204 22 208 Z", coat),
        line("M29 30 L27 15 M38 30 L40 15", art.BROWN, 2.6),
        *art.spots(art.DARK_BROWN, (27, 14, 3), (40, 14, 3)),
        ellipse(47, 30, 6, 3, coat).turned(-30, 47, 30),
        ellipse(32, 40, 13, 15, coat),
        ellipse(22, 52, 14, 9.5, art.CREAM),
        *eye(27, 36, 3.8),
        *eye(37, 37, 3.8),
        art.smile(21, 54, 11),
        circle(14, 49, 1.1, art.INK),
        line("M25 120 Q34 125 44 120 M27 122 L13 138", art.RED, 7),
        line("M13 240 L11 298 M22 244 L22 298 M36 244 L35 298 M45 240 L46 298", coat, 5.5),
        line("M11 297 L11 300 M22 297 L22 300 M35 297 L35 300 M46 297 L46 300", art.DARK_BROWN, 6),
        box(7, 202, 44, 52, coat, 17),
        *art.spots(art.BROWN, *patches, (34, 222, 5.5), (26, 243, 4.6), (42, 241, 3.6)),
        *art.bird(16, 196, art.BLUE),
    ]


def castle() -> list[Shape]:
    stone, mortar = "#e9dfd0", "#b5a58f"
    return [
        line("M28 28 L28 8", art.INK, 1.2),
        path("M28 7 L46 12 28 18 Z", art.YELLOW),
        box(15, 66, 26, 130, stone),
        path("M8 70 L28 24 48 70 Z", art.BLUE),
        path("M20 124 L20 102 C20 90 36 90 36 102 L36 124 Z", art.NAVY),
        circle(28, 109, 5.5, art.SAND),
        path("M23 105 L22 98 26 101 28 97 30 101 34 98 33 105 Z", art.YELLOW),
        *art.spots(art.INK, (26, 109, 0.8), (30, 109, 0.8)),
        box(11, 118, 34, 9, art.RED, 2),
        *art.cloud(44, 143),
        path("M6 182 L13 182 13 189 18 189 18 182 25 182 25 189 31 189 31 182 38 182 38 189 43 189 43 182", stone),
        path("M6 182 L6 300 50 300 50 182 43 182 43 189 13 189 13 182 Z", stone),
        line("M6 195 L50 195 M18 168 L26 168 M30 174 L38 174 M9 244 L19 244 M36 248 L46 248", mortar, 1.2),
        path("M18 200 L38 200 38 218 28 228 18 218 Z", art.TEAL),
        star(28, 211, 7, art.YELLOW),
        path("M15 298 L15 270 C15 250 41 250 41 270 L41 298 Z", art.DARK_BROWN),
        line("M28 256 L28 297 M16 274 L40 274", art.BROWN, 1.4),
        box(0, 296, 56, 16, art.GREEN),
        path("M17 296 L39 296 46 312 10 312 Z", art.SAND),
    ]


# Each picture's background, and what draws it.
DOWN = {
    "owl": ("#3d2f7d", owl),
    "icecream": ("#7fe0cf", icecream),
    "penguin": ("#6fb9f0", penguin),
    "rocket": ("#14204d", rocket),
    "lighthouse": ("#ffb27a", lighthouse),
    "robot": ("#ffe45c", robot),
    "sunflower": ("#a5d8ff", sunflower),
    "giraffe": ("#1fa89e", giraffe),
    "castle": ("#d86bb8", castle),
}
