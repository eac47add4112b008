"""`companion serve`: opens the dashboard."""

import argparse
from contextlib import closing
from functools import partial
from pathlib import Path

LARGEST_PORT = 65_535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="CAMERA|VIDEO|FOLDER|URL",
        help="a camera's name, number or RTSP or MJPEG address, a video, or a folder of pictures",
    )
    add_server_arguments(parser)


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", type=_port, help="0 is any free port (default: 8340 if it is free)")
    parser.add_argument("--data", metavar="DIR", type=Path, help="where games and packs are kept")
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")


def data_folder(args: argparse.Namespace) -> Path:
    from platformdirs import user_data_path

    return Path(args.data).expanduser() if args.data else user_data_path("table-companion", appauthor=False)


def run(args: argparse.Namespace) -> int:
    from companion.sources import open_source
    from companion.sources.camera import ask_permission
    from companion.web.dashboard import Dashboard

    source = None if args.source is None else partial(open_source, args.source)
    with closing(Dashboard(data_folder(args), args.port, source)) as dashboard:
        ask_permission()
        dashboard.table.open()
        dashboard.run(open_browser=not args.no_browser)
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > LARGEST_PORT:
        raise argparse.ArgumentTypeError(f"a port is a whole number from 0 to {LARGEST_PORT}")
    return int(text)
