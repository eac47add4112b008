"""Measures the vision on unseen generated pictures, and prints Markdown: python -m calibration.validation [PART ...]"""

import argparse

from calibration.validation import networks, readers

PARTS = {"pieces": networks.pieces, "hands": networks.hands, "tables": readers.tables, "confidence": readers.confidence}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--count", type=int, default=20, help="whole tables of each set and level")
    parser.add_argument("--first", type=int, default=0, help="the first of them; choose some that nobody has looked at")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    for name in args.parts or PARTS:
        rows = PARTS[name](range(args.first, args.first + args.count))
        print("\n|", " | ".join(heading := next(rows)), "|\n" + "|---" * len(heading) + "|")
        for row in rows:
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
