"""Sets a checkout up in `.venv` and runs it, with nothing installed but Python.

    python -m companion.start [ARGUMENTS]        as `companion ARGUMENTS`
    python -m companion.start test [ARGUMENTS]   as `pytest ARGUMENTS`

Only the first start needs the internet. This file keeps to the standard library, and to syntax that an old Python can
parse, so that it can say when Python is too old.
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
OLDEST_MACOS = {"arm64": 13, "x86_64": 14}
COMPILED = "av,cryptography,numpy,onnxruntime,opencv-python-headless,pillow,pillow-heif"  # no family can build these
ROOT = Path(__file__).resolve().parent.parent


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Table Companion needs Python {}.{} or newer: see python.org/downloads.".format(*OLDEST_PYTHON))
    if not (ROOT / "pyproject.toml").is_file():
        sys.exit("Table Companion is already installed here. Run `companion`.")
    testing = arguments[:1] == ["test"]
    python = set_up(Path(os.environ.get("COMPANION_VENV") or ROOT / ".venv").absolute(), testing)
    command = [str(python), "-m", *(["pytest", *arguments[1:]] if testing else ["companion", *arguments])]
    if not is_editable():
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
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

    if why := unsupported(platform.mac_ver()[0], platform.machine(), sys.maxsize > 2**32):
        sys.exit(why)
    print("Setting up Table Companion. This takes a minute or two, and only the first time.", file=sys.stderr)
    unfinished = (venv / "pyvenv.cfg").exists() and not any(venv.glob("ready-*"))
    unusable = unfinished or not python.exists() or not any(python.parent.glob("pip*"))
    if unusable and _run([sys.executable, "-m", "venv", *["--clear"] * unfinished, str(venv)]):
        sys.exit(f"Python could not make {venv}. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    install += ["--only-binary", COMPILED, *["--editable"] * is_editable(), ".[test]" if testing else "."]
    if complaint := _run(install):
        sys.exit(f"The packages could not be installed. {cause(complaint)}")
    for old in venv.glob("ready-*"):
        old.unlink()
    stamp.touch()
    (venv / f"ready-{wanted}-run").touch()
    return python


def is_editable() -> bool:
    """Before 3.13, Python on Windows misreads the file that points to a checkout, unless its path is plain ASCII."""
    return sys.platform != "win32" or sys.version_info >= (3, 13) or str(ROOT).isascii()


def unsupported(macos: str, machine: str, is_64_bit: bool) -> str:
    """Why OpenCV 5 has no build for this computer; empty if it has."""
    oldest = OLDEST_MACOS.get(machine, 0)
    if macos and macos != "10.16" and int(macos.split(".")[0]) < oldest:  # an old Python calls every later one 10.16
        return f"This Mac has macOS {macos}. OpenCV, which reads the pictures, needs macOS {oldest} or newer on it."
    return "" if is_64_bit else "This Python is a 32-bit one. OpenCV, which reads the pictures, needs a 64-bit one."


def cause(complaint: str) -> str:
    """What pip's own words come to."""
    if "No space left" in complaint or "not enough space" in complaint:
        return "The disk is full. About 700 MB are needed."
    if re.search("Retrying|ConnectionError|timed out|CERTIFICATE|ProxyError|name resolution", complaint):
        return "The internet could not be reached. Check the connection, and try again."
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", complaint):
        python = "Python {}.{}".format(*sys.version_info)
        return f"{missing[1]} has no build for {python} on this computer. An older Python, from 3.11 on, may have one."
    return "The lines above say why. The next start begins afresh."


def _run(command: "list[str]") -> str:
    """What it complained of, if it failed."""
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    print(done.stdout, end="", file=sys.stderr)
    return (done.stdout or "it failed") if done.returncode else ""


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Start again to finish setting up.")
