"""Builds the double-click bundle for this kind of computer, as an archive in `dist/`.

python .ci/bundle.py        with micromamba on the path
"""

import json
import platform
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NAME = "Table Companion"
# The wheels of pillow-heif and PyAV hold encoders under the GPL. The bundle does without the first, and takes
# conda-forge's build of the second: see docs/installing.md.
LEFT_OUT = ("pillow_heif",)
FROM_CONDA_FORGE = ("python=3.13", "pip", "av", "ffmpeg=*=lgpl*")
FROM_PYPI_AFTER_ALL = ("numpy", "pillow")  # they come along with PyAV, on Windows with Intel's unfree libraries
NOT_BUNDLED = ("pip", "setuptools", "altgraph", "macholib", "pefile", *LEFT_OUT)
LIBRARY = re.compile(r"\.(so|dylib|dll|pyd)(\.|$)")
NOTICES = ("licen", "copying", "notice", "ofl.txt")
CAMERA_USE = "Table Companion watches the game on your table. No picture leaves this computer."


def build_in_fresh_environment():
    with tempfile.TemporaryDirectory() as scratch:
        prefix = ["--prefix", str(Path(scratch, "environment"))]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run(["micromamba", "create", "--yes", "--quiet", *prefix, *channel, *FROM_CONDA_FORGE], check=True)
        python = ["micromamba", "run", *prefix, "python"]
        install = [*python, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
        subprocess.run([*install, "--force-reinstall", *FROM_PYPI_AFTER_ALL], check=True)
        subprocess.run([*install, f"{ROOT}[bundle]"], check=True)
        subprocess.run([*python, __file__, scratch], check=True, cwd=scratch)


def build(scratch):
    import PyInstaller.__main__

    import companion

    options = ["--name", NAME, "--windowed", "--noconfirm", "--log-level", "WARN", "--collect-all", "companion"]
    options += ["--copy-metadata", "table-companion", "--osx-bundle-identifier", "table-companion"]
    options += [f"--exclude-module={module}" for module in (*LEFT_OUT, "tkinter", "readline")]
    options += ["--hidden-import=AppKit", "--hidden-import=Foundation"] * (sys.platform == "darwin")
    options += ["--collect-data", "font_lato"]
    options += ["--collect-all", "chardet"]  # its models are data files
    script = shutil.copy(Path(companion.__file__).with_name("desktop.py"), scratch)
    PyInstaller.__main__.run([*options, script])
    folder = scratch / "dist" / NAME
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        finish_app(Path(shutil.move(scratch / "dist" / f"{NAME}.app", folder)))
    if sys.platform == "linux":
        prefer_own_libraries(folder / "_internal")
    write_licences(folder / "licences")
    archive = ROOT / "dist" / f"table-companion-{platform.system()}-{platform.machine()}".lower()
    print(shutil.make_archive(archive, "zip" if sys.platform == "win32" else "gztar", folder.parent, folder.name))


def prefer_own_libraries(folder):
    """PyInstaller takes the system's C++ library if a wheel asks for it first, but conda-forge needs a newer one."""
    for library in folder.glob("lib*.so*"):
        if (own := Path(sys.prefix, "lib", library.name)).exists() and not library.is_symlink():
            shutil.copyfile(own, library)


def finish_app(app):
    """macOS stops a program that opens a camera without saying why. It has no window, so it stays out of the Dock."""
    file = app / "Contents" / "Info.plist"
    about = plistlib.loads(file.read_bytes()) | {"NSCameraUsageDescription": CAMERA_USE, "LSUIElement": True}
    file.write_bytes(plistlib.dumps(about))
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], check=True)


def write_licences(folder):
    """Every package's own notices, and a list with the place where each one's source is."""
    bundled = {file.name for file in folder.parent.rglob("*")}
    folder.mkdir()
    lines = []
    for record in sorted(Path(sys.prefix, "conda-meta").glob("*.json")):
        about = json.loads(record.read_bytes())
        libraries = {Path(file).name for file in about["files"] if LIBRARY.search(file)}
        if about["name"] not in FROM_PYPI_AFTER_ALL and (about["name"] == "python" or libraries & bundled):
            source = f"https://anaconda.org/conda-forge/{about['name']}"
            lines.append(f"{about['name']} {about['version']}: {about['license']}, {source}")
            if (notices := Path(about["link"]["source"], "info", "licenses")).is_dir():
                shutil.copytree(notices, folder / about["name"], dirs_exist_ok=True)
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        if package.name.lower().replace("-", "_") in NOT_BUNDLED:
            continue
        about = package.metadata
        licence = (about.get("License-Expression") or about.get("License") or "see its folder").splitlines()[0]
        source = "" if package.name == "table-companion" else f", https://pypi.org/project/{package.name}"
        lines.append(f"{package.name} {package.version}: {licence}{source}")
        for file in package.files or ():
            if any(word in file.name.lower() for word in NOTICES) and file.suffix not in (".py", ".pyc"):
                (folder / package.name).mkdir(exist_ok=True)
                shutil.copy(file.locate(), folder / package.name / "-".join(file.parts[1:]))
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    build(Path(sys.argv[1])) if sys.argv[1:] else build_in_fresh_environment()
