"""Films seeded whole games, each with its truth, for measuring `companion replay`.

python -m calibration.film_games DIR --seeds 101 102 103
"""

import argparse
from pathlib import Path

from calibration.measuring import films
from calibration.measuring.album import save_album
from calibration.measuring.film_file import save_film
from calibration.measuring.films.stage import Shoot
from calibration.measuring.troubles import TROUBLES
from companion.games import BOXED

FORMATS = ((720, 15), (720, 30), (1080, 15), (1080, 30))  # height and frames a second, taken in turn by seed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", nargs="+", choices=BOXED, default=BOXED)
    parser.add_argument("--seeds", nargs="+", type=int, required=True)
    parser.add_argument("--trouble", choices=TROUBLES)
    parser.add_argument("--albums", action="store_true", help="folders of photos instead of videos")
    args = parser.parse_args()
    for game in args.games:
        for seed in args.seeds:
            film = films.film(game, Shoot(seed, *FORMATS[seed % len(FORMATS)]))
            name = "-".join(filter(None, (game, str(seed), "album" if args.albums else args.trouble)))
            if args.albums:
                print(save_album(args.folder, name, game, film, seed), flush=True)
            else:
                print(save_film(args.folder, name, game, film, args.trouble), flush=True)


if __name__ == "__main__":
    main()
