"""Sets a checkout up in `.venv` and runs it, with nothing installed but Python.

    python -m companion.start [ARGUMENTS]        as `companion ARGUMENTS`
    python -m companion.start test [ARGUMENTS]   as `pytest ARGUMENTS`

Only the first start needs the internet. This file keeps to the standard library, and to syntax that an old Python can
parse, so that it can say when Python is too old.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Table Companion needs Python {}.{} or newer: see python.org/downloads.".format(*OLDEST_PYTHON))
    if not (ROOT / "pyproject.toml").is_file():
        sys.exit("Table Companion is already installed here. Run `companion`.")
    testing = arguments[:1] == ["test"]
    python = set_up(Path(os.environ.get("COMPANION_VENV") or ROOT / ".venv").absolute(), testing)
    command = [str(python), "-m", *(["pytest", *arguments[1:]] if testing else ["companion", *arguments])]
    if sys.platform != "win32":
        os.execv(python, command)  # so that signals reach the program itself
    with subprocess.Popen(command) as program:
        while True:
            try:
                return program.wait()
            except KeyboardInterrupt:  # the console gave Ctrl+C to the program too, and it is closing
                continue


def set_up(venv: Path, testing: bool) -> Path:
    """The environment's Python. Packages are installed again only when what the project needs has changed."""
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    stamp = venv / f"ready-{wanted}-{'test' if testing else 'run'}"
    if stamp.exists() and python.exists():
        return python

    print("Setting up Table Companion. This takes a minute or two, and only the first time.", file=sys.stderr)
    if not python.exists() or not any(python.parent.glob("pip*")):
        advice = "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        _run([sys.executable, "-m", "venv", str(venv)], f"Python could not make {venv}. {advice}")
    install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    advice = "Check the internet connection and the free disk space, then try again."
    _run([*install, "--editable", ".[test]" if testing else "."], f"The packages could not be installed. {advice}")
    for old in venv.glob("ready-*"):
        old.unlink()
    stamp.touch()
    (venv / f"ready-{wanted}-run").touch()
    return python


def _run(command: "list[str]", failure: str) -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(failure)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Start again to finish setting up.")
