"""Installs the project elsewhere, from a wheel and by uv from a clone and a git URL, and uses each copy.

Run it with a Python that already has the project's dependencies.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PATIENCE = 120  # seconds


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), "--quiet", "--no-deps"], check=True)


def check_wheel(wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in names} == {"companion"}, "the wheel has a second top-level package"
    assert "companion/py.typed" in names, "the wheel does not say that it is typed"
    for weights in (ROOT / "calibration" / "weights").iterdir():
        assert f"companion/weights/{weights.name}" in names, f"the wheel lacks {weights.name}"


def check_copy(folder, python):
    outside = {"cwd": folder.parent, "env": {**os.environ, "PYTHONPATH": str(folder)}, "text": True}
    where = subprocess.check_output([python, "-c", "import companion; print(companion.__file__)"], **outside)
    assert Path(where.strip()).is_relative_to(folder), f"{where} was imported instead of the installed copy"
    companion = [python, str(folder / "bin" / "companion")]

    games = sorted({picture.stem.split("-")[0] for picture in (ROOT / "sample_images").glob("*.jpg")})
    assert games, "there are no sample images"
    for game in games:
        picture = ROOT / "sample_images" / f"{game}-1.jpg"
        line = json.loads(subprocess.check_output([*companion, "scan", game, picture, "--json"], **outside))
        assert line["status"] == "ok", line

    demo = [*companion, "demo", "--port", "0", "--no-browser", "--data", folder / "data"]
    with subprocess.Popen(demo, stdout=subprocess.PIPE, **outside) as server:
        watchdog = threading.Timer(PATIENCE, server.kill)
        watchdog.start()
        try:
            url = next(word for line in server.stdout for word in line.split() if word.startswith("http"))
            check_dashboard(url.rstrip("/"))
        finally:
            watchdog.cancel()
            server.kill()


def check_example(folder):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    shutil.copytree(ROOT / "sample_images", folder.parent / "sample_images")
    outside = {"cwd": folder.parent, "env": {**os.environ, "PYTHONPATH": str(folder)}, "text": True}
    printed = subprocess.check_output([sys.executable, "-c", example], **outside)
    assert printed.startswith("ok {") and "'result'" in printed, printed


def check_dashboard(url):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    assert b"Table Companion" in fetch(url, timeout=PATIENCE).read()
    in_polish = urllib.request.Request(url, headers={"Accept-Language": "pl"})
    assert "Włącz go" in fetch(in_polish, timeout=PATIENCE).read().decode(), "the catalogues were not installed"


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        pip("wheel", ROOT, "--wheel-dir", scratch)
        (wheel,) = scratch.glob("*.whl")
        check_wheel(wheel)
        pip("install", wheel, "--target", scratch / "wheel")
        check_copy(scratch / "wheel", sys.executable)
        check_example(scratch / "wheel")
        print("Installed from a wheel: scan, demo and the README's Python work.")
        pip("install", "uv", "--target", scratch / "uv")
        sources = {"clone": str(ROOT)} | ({"git-url": f"git+{ROOT.as_uri()}"} if (ROOT / ".git").exists() else {})
        for kind, source in sources.items():
            places = {"UV_TOOL_DIR": str(scratch / kind / "tools"), "UV_TOOL_BIN_DIR": str(scratch / kind / "bin")}
            places |= {"UV_CACHE_DIR": str(scratch / "cache")}
            uv = [scratch / "uv" / "bin" / "uv", "tool", "install", "--quiet", "--python", sys.executable, source]
            subprocess.run(uv, check=True, env=os.environ | places)
            check_copy(scratch / kind, scratch / kind / "tools" / "table-companion" / "bin" / "python")
            print(f"Installed by uv from a {kind}: scan and demo work.")


if __name__ == "__main__":
    main()
