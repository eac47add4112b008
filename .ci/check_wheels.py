"""On every computer that docs/installing.md promises, `uv tool install` finds a wheel of each package that it picks.

It resolves as uv would there, and again with wheels only: the two must agree. Run it with a Python that has uv.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
COMPUTERS = {  # uv's name for it, sys.platform, the machine, and the version of macOS
    "Linux": ("x86_64-manylinux_2_28", "linux", "x86_64", 0),
    "a Raspberry Pi": ("aarch64-manylinux_2_31", "linux", "aarch64", 0),
    "Windows": ("x86_64-pc-windows-msvc", "win32", "AMD64", 0),
    "Windows on ARM": ("aarch64-pc-windows-msvc", "win32", "ARM64", 0),
    **{f"macOS {n}": ("aarch64-apple-darwin", "darwin", "arm64", n) for n in (13, 14, 15)},
    **{f"macOS {n} on Intel": ("x86_64-apple-darwin", "darwin", "x86_64", n) for n in (14, 15)},
}


def needed_on(computer, python):
    """The markers are settled here, since uv knows no `platform_version` of a computer that it is not running on."""
    _, system, machine, macos = COMPUTERS[computer]
    facts = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    facts["platform_version"] = f"Darwin Kernel Version {macos + 9}.6.0" if macos else "10.0"
    declared = map(Requirement, tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [f"{one.name}{one.specifier}" for one in declared if not one.marker or one.marker.evaluate(facts)]


def resolved(computer, python, *options):
    target, _, _, macos = COMPUTERS[computer]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate", *options]
    command += ["--python", sys.executable, "--python-version", python, "--python-platform", target]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else {})
    needed = "\n".join(needed_on(computer, python))
    return subprocess.run(command, input=needed, env=environment, capture_output=True, text=True)


def fault_on(computer, python):
    usual, wheels = resolved(computer, python), resolved(computer, python, "--only-binary", ":all:")
    compiled = sorted(set(usual.stdout.split()) - set(wheels.stdout.split()))
    why = usual.stderr or wheels.stderr if usual.returncode or wheels.returncode else ""
    why = why or (compiled and f"uv would compile {', '.join(compiled)}")
    return why and f"Python {python} on {computer}: {why}"


def main():
    with ThreadPoolExecutor(4) as pool:
        faults = list(filter(None, pool.map(lambda pair: fault_on(*pair), product(COMPUTERS, PYTHONS))))
    if faults:
        sys.exit("\n".join(faults))
    print(f"Wheels alone serve {len(COMPUTERS)} kinds of computer, with Python {PYTHONS[0]} to {PYTHONS[-1]}.")


if __name__ == "__main__":
    main()
