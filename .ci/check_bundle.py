"""Unpacks the bundle in `dist/` somewhere else, and uses it as a family would, with no Python on the path."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 180  # seconds
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def ask(url, body=None):
    with fetch(url, body, timeout=PATIENCE) as answer:
        return answer.read()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.5)
    return result


def use(url):
    assert b"Table Companion" in ask(url) and b"export default" in ask(f"{url}games/fairy/main.js")
    assert ask(f"{url}api/kit/refused/a4").startswith(b"%PDF")
    for game in ("fyra", "matchstix", "fairy", "refused"):
        ask(f"{url}api/look/{game}", b"{}")
        read = json.loads(ask(f"{url}api/camera/photo", (ROOT / "sample_images" / f"{game}-1.jpg").read_bytes()))
        assert read["state"]["reading"]["status"] == "ok", game
    ask(f"{url}api/demo", b'{"game": "fyra"}')
    assert eventually(lambda: json.loads(ask(f"{url}api/state"))["state"]["view"]["winners"]) == [0]
    ask(f"{url}api/quit", b"{}")


def check_licences(folder):
    listed = (folder / "licences" / "README.txt").read_text(encoding="utf-8")
    assert "opencv" in listed and re.search("^ffmpeg .*: LGPL", listed, re.MULTILINE)
    assert not re.findall(r"^.*: GPL-[\w.-]+,", listed, re.MULTILINE), "a package under the GPL alone is in the bundle"
    assert not [*folder.rglob("*x265*"), *folder.rglob("*x264*")], "an encoder under the GPL is in the bundle"


def use_commands(program, home, environment):
    """The two that need libraries which the dashboard loads only later: FFmpeg, and chardet's models."""
    samples = ROOT / "sample_images"
    (home / "film.mjpeg").write_bytes((samples / "dice-1.jpg").read_bytes() * 10)
    subprocess.run([program, "replay", "any", home / "film.mjpeg"], env=environment, check=True, timeout=PATIENCE)
    labels = "# Für die Märchenstunde\n" + (samples / "fairy-lesson.txt").read_text(encoding="utf-8")
    (home / "labels.txt").write_text(labels, encoding="cp1252")
    lesson = ["teach", "fairy", home / "pack", samples / "fairy-lesson.jpg", "--labels", home / "labels.txt"]
    subprocess.run([program, *lesson], env=environment, check=True, timeout=PATIENCE)


def main():
    (archive,) = (ROOT / "dist").glob("table-companion-*")
    with tempfile.TemporaryDirectory(suffix=" à la maison") as name:
        home = Path(name)
        shutil.unpack_archive(archive, home)
        folder = home / "Table Companion"
        check_licences(folder)
        inside = {"darwin": "Table Companion.app/Contents/MacOS/Table Companion", "win32": "Table Companion.exe"}
        program = folder / inside.get(sys.platform, "Table Companion")
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")} | {"PATH": ""}
        use_commands(program, home, environment)
        if sys.platform == "linux":
            double_click(program, home, environment)
        else:  # there, the usual data folder and the browser can't be stood in for
            with subprocess.Popen(
                [program, "--port", "8340", "--no-browser", "--data", home / "data"], env=environment
            ):
                eventually((home / "data" / "port").exists)
                use("http://127.0.0.1:8340/")
    print(f"{archive.name} opens the dashboard, reads the sample pictures, follows the demo and quits.")


def double_click(program, home, environment):
    browser, opened = home / "browser", home / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" $LD_LIBRARY_PATH >> "{opened}"\n')
    browser.chmod(0o755)
    opened.touch()
    environment |= {"XDG_DATA_HOME": str(home / "data"), "BROWSER": str(browser)}
    environment.pop("LD_LIBRARY_PATH", None)
    first = subprocess.Popen([program], env=environment, cwd="/")
    try:
        url, *libraries = eventually(lambda: opened.read_text().split())
        assert not libraries, "the browser was handed the bundle's libraries"
        subprocess.run([program], env=environment, cwd="/", check=True, timeout=PATIENCE)
        assert opened.read_text().split() == [url, url]
        assert subprocess.run([program, "serve"], env=environment, timeout=PATIENCE).returncode == 1
        use(url)
        assert first.wait(PATIENCE) == 0
    finally:
        first.kill()


if __name__ == "__main__":
    main()
