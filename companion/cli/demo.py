"""`companion demo`: opens the dashboard on generated games, which the camera pipeline sees only as pixels."""

import argparse
from contextlib import closing

from companion.cli.serve import add_server_arguments, data_folder, webhook
from companion.games import BOXED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", type=str.lower, choices=BOXED, help="default: each in turn")
    add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from companion.web.dashboard import Dashboard

    with closing(Dashboard(data_folder(args), args.port, webhook=webhook(args))) as dashboard:
        dashboard.table.demonstrate([args.game] if args.game else BOXED)
        dashboard.run(open_browser=not args.no_browser)
    return 0
