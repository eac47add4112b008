"""What the house deck holds."""

# Each picture, and how many cards it is cut into.
PICTURES = {
    **dict.fromkeys(("snail", "ladybird", "owl", "icecream", "penguin"), 2),
    **dict.fromkeys(("whale", "fox", "submarine", "bus", "rocket", "lighthouse", "robot", "sunflower"), 3),
    **dict.fromkeys(("crocodile", "train", "dachshund", "giraffe", "castle"), 4),
}
ACTIONS = ("relocate", "reduce", "refuse")
COPIES_OF_EACH_ACTION = 3

IMAGE_LABELS = tuple(f"{name}:{place}/{size}" for name, size in PICTURES.items() for place in range(1, size + 1))
LABELS = IMAGE_LABELS + ACTIONS  # one of each face
CARDS = IMAGE_LABELS + ACTIONS * COPIES_OF_EACH_ACTION
