"""Setting up on computers that are not this one."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement

from companion import start

MAC = {"sys_platform": "darwin", "platform_machine": "arm64", "platform_version": "Darwin Kernel Version 24.1.0"}
INTEL_MAC = MAC | {"platform_machine": "x86_64"}
WINDOWS = {"sys_platform": "win32", "platform_machine": "AMD64", "platform_version": "10.0.26100"}
MACOS_13, MACOS_14 = ({"platform_version": f"Darwin Kernel Version {kernel}.6.0"} for kernel in (22, 23))
OLDEST_RUNNERS = {"ubuntu": 24, "windows": 2022, "macos": 15}  # from actions/runner-images' announcements
PROJECT = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(
    ("computer", "python", "asked"),
    [
        (WINDOWS, "3.14", "av onnxruntime"),
        (WINDOWS, "3.15", "av"),
        (WINDOWS | {"platform_machine": "ARM64"}, "3.12", "av onnxruntime"),
        (MAC, "3.14", "av onnxruntime"),
        (MAC | MACOS_14, "3.14", "av onnxruntime opencv-python-headless<5.1"),
        (MAC | MACOS_13, "3.14", "av<16 opencv-python-headless<5.1"),
        (MAC | MACOS_13, "3.15", "opencv-python-headless<5.1"),
        (INTEL_MAC, "3.13", "av cryptography<49 onnxruntime"),
        (INTEL_MAC | MACOS_14, "3.14", "av cryptography<49 opencv-python-headless<5.1"),
    ],
)
def test_only_releases_that_have_a_wheel_are_asked_for(computer, python, asked):
    facts = computer | {"python_version": python}
    found = [one for one in map(Requirement, PROJECT["dependencies"]) if one.marker and one.marker.evaluate(facts)]
    assert [one.name + "".join(str(s) for s in one.specifier if s.operator == "<") for one in found] == asked.split()


def test_the_bundle_cannot_get_the_opencv_whose_mac_wheel_is_under_the_gpl():
    asked = {one.name: one.specifier for one in map(Requirement, PROJECT["optional-dependencies"]["bundle"])}
    assert "5.0.0.93" not in asked["opencv-python-headless"]


def test_the_release_names_no_runner_that_is_retired_or_being_retired():
    workflow = (start.ROOT / ".github" / "workflows" / "release.yml").read_text(encoding="utf-8")
    runners = re.findall(r"\b(ubuntu|windows|macos)-(\d+)", workflow)
    assert {system: int(version) >= OLDEST_RUNNERS[system] for system, version in runners} == dict.fromkeys(
        OLDEST_RUNNERS, True
    )


@pytest.mark.parametrize(
    ("macos", "machine", "needs"),
    [("12.7", "arm64", "13"), ("13.6", "x86_64", "14"), ("13.0", "arm64", ""), ("", "x86_64", "")],
)
def test_a_mac_that_is_too_old_is_told_so(macos, machine, needs):
    assert start.unsupported(macos, machine, True).partition("needs macOS ")[2][:2] == needs


def test_a_failed_set_up_names_its_cause_and_the_next_starts_clean(tmp_path, monkeypatch):
    (tmp_path / "pyvenv.cfg").touch()
    commands, complaint = [], "ERROR: No matching distribution found for onnxruntime>=1.20"
    monkeypatch.setattr(start, "_run", lambda command: commands.append(command) or complaint * ("pip" in command))
    with pytest.raises(SystemExit, match="onnxruntime has no build for Python"):
        start.set_up(tmp_path, testing=False)
    assert "--clear" in commands[0]
    assert "internet" in start.cause(f"WARNING: Retrying (Retry(total=4))\n{complaint}")


def test_on_windows_a_checkout_with_an_accent_in_its_path_is_not_installed_as_editable(monkeypatch):
    monkeypatch.setattr(start, "sys", type("Sys", (), {"platform": "win32", "version_info": (3, 11)}))
    monkeypatch.setattr(start, "ROOT", "C:/Users/Zoë/companion")
    assert not start.is_editable()
