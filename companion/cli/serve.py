"""`companion serve`: opens the dashboard."""

import argparse
import io
import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli import messages
from companion.errors import CompanionError
from companion.files import expanded

if TYPE_CHECKING:
    from companion.web.webhook import Receiver

LARGEST_PORT = 65_535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="CAMERA|VIDEO|FOLDER|URL",
        help="a camera's name, number or RTSP or MJPEG address, a video, or a folder of pictures",
    )
    parser.add_argument(
        "--share", action="store_true", help="for a computer with no screen: let phones and a tablet in"
    )
    add_server_arguments(parser)


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", type=_port, help="0 is any free port (default: 8340 if it is free)")
    parser.add_argument("--data", metavar="DIR", type=Path, help="where games and packs are kept")
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    parser.add_argument("--webhook", metavar="URL", help="post each event of a game there, as JSON")


def webhook(args: argparse.Namespace) -> "Receiver | None":
    from companion.web.webhook import Receiver

    return None if args.webhook is None else Receiver.at(args.webhook)


def data_folder(args: argparse.Namespace) -> Path:
    from platformdirs import user_data_path

    folder = expanded(args.data) if args.data else user_data_path("table-companion", appauthor=False)
    if file := next((place for place in (folder, *folder.parents) if os.path.isfile(place)), None):
        raise CompanionError(messages.NotAFolder(str(file)))
    return folder


def run(args: argparse.Namespace) -> int:
    from companion.sources import open_source
    from companion.sources.camera import ask_permission
    from companion.web.dashboard import Dashboard

    source = None if args.source is None else partial(open_source, args.source)
    if source:
        source()  # one that can't be opened is refused now
    with closing(Dashboard(data_folder(args), args.port, source, webhook=webhook(args))) as dashboard:
        ask_permission()
        dashboard.table.open()
        invitation = _invitation(dashboard.share(), dashboard.sharing.link) if args.share else ""
        dashboard.run(open_browser=not (args.no_browser or args.share), more=invitation)
    return 0


def _invitation(table_link: str, guest_link: str) -> str:
    import segno

    code = io.StringIO()
    segno.make_qr(guest_link).terminal(code, compact=True, border=2)
    return (
        f"Players' phones scan this, or open {guest_link}\n{code.getvalue()}"
        f"For the table screen alone, since it may change and delete anything: {table_link}\n"
        "A browser will say that the connection is not private, as this computer made its own certificate. Tap\n"
        "Show Details and then visit this website (iPhone, iPad), or Advanced and then Proceed (Android).\n"
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > LARGEST_PORT:
        raise argparse.ArgumentTypeError(f"a port is a whole number from 0 to {LARGEST_PORT}")
    return int(text)
