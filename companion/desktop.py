"""What a double-click on the bundle runs. There may be no terminal, so whatever has to be said goes to the browser."""

import html
import os
import sys
import tempfile
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from companion import cli, mac
from companion.cli import serve
from companion.errors import CompanionError
from companion.storage.database import AlreadyRunning

STARTING_SECONDS = 20  # for which the first of two quick double-clicks may still be starting


def main(arguments: list[str]) -> int:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    _restore_library_path()
    if arguments:
        return cli.main(arguments)
    args = Namespace(source=None, port=None, data=None, no_browser=False, share=False, webhook=None)
    try:
        if sys.platform == "darwin":
            _kept = mac.answer_reopen(lambda: _reopen(serve.data_folder(args)))
        return serve.run(args)
    except AlreadyRunning as error:
        return 0 if _open_running(serve.data_folder(args)) else _explain(error)
    except (CompanionError, OSError) as error:
        return _explain(error)


def _restore_library_path() -> None:
    """PyInstaller's launcher put the bundle's libraries first, and a browser that inherits them may not start.

    This process is not affected: Linux read the variable when it began.
    """
    if getattr(sys, "frozen", False):
        import_module("cv2")  # first, since it adds a folder of its own
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _reopen(data: Path) -> None:
    threading.Thread(target=_open_running, args=[data], daemon=True).start()


def _open_running(data: Path) -> bool:
    from companion.web.dashboard import running_at

    deadline = time.monotonic() + STARTING_SECONDS
    while (url := running_at(data)) is None and time.monotonic() < deadline:
        time.sleep(0.2)
    if url:
        webbrowser.open(url)
    return url is not None


def _explain(error: Exception) -> int:
    print(f"companion: {error}", file=sys.stderr)
    with suppress(OSError):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".html", delete=False) as page:
            page.write(f"<!doctype html><meta charset=utf-8><h1>Table Companion</h1><p>{html.escape(str(error))}")
        webbrowser.open(Path(page.name).as_uri())
    return cli.FAILED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
