"""Installs the lowest version of each dependency that pyproject.toml allows, and runs the tests that lean on them most.

Run it with a Python that has uv.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = (  # between them they use every dependency, in under a minute
    "tests/cli/test_recheck.py",
    "tests/games/test_every_game.py",
    "tests/storage/test_salvage.py",
    "tests/sources",
    "tests/staging/test_kit_pages.py",
    "tests/vision/files",
    "tests/vision/test_engines.py",
    "tests/web/test_reports.py",
    "tests/web/test_who_gets_in.py",
)


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True, cwd=ROOT)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        lowest, python = Path(scratch, "lowest.txt"), Path(scratch, "venv", "bin", "python")
        uv("venv", "--python", sys.executable, python.parent.parent)
        wheels = ["--python", python, "--only-binary", ":all:"]
        uv("pip", "compile", *wheels, "--resolution", "lowest-direct", "pyproject.toml", "--output-file", lowest)
        uv("pip", "install", *wheels, "--constraints", lowest, "--requirements", "pyproject.toml", "--extra", "test")
        sys.exit(subprocess.run([python, "-m", "pytest", "-q", *(sys.argv[1:] or TESTS)], cwd=ROOT).returncode)


if __name__ == "__main__":
    main()
