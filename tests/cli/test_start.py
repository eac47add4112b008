"""Setting up on computers that are not this one."""

import tomllib

import pytest
from packaging.requirements import Requirement

from companion import start

MAC = {"sys_platform": "darwin", "platform_machine": "arm64", "platform_version": "Darwin Kernel Version 24.1.0"}
INTEL_MAC = MAC | {"platform_machine": "x86_64"}
WINDOWS = {"sys_platform": "win32", "platform_machine": "AMD64", "platform_version": "10.0.26100"}


@pytest.mark.parametrize(
    ("computer", "python", "extras"),
    [
        (WINDOWS, "3.14", {"onnxruntime"}),
        (WINDOWS, "3.15", set()),
        (WINDOWS | {"platform_machine": "ARM64"}, "3.12", {"onnxruntime", "av"}),
        (MAC, "3.14", {"onnxruntime"}),
        (MAC | {"platform_version": "Darwin Kernel Version 22.6.0"}, "3.14", set()),
        (INTEL_MAC, "3.13", {"onnxruntime", "av"}),
        (INTEL_MAC, "3.14", {"av"}),
    ],
)
def test_only_packages_that_have_a_wheel_are_asked_for(computer, python, extras):
    project = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = [needed for needed in map(Requirement, project["dependencies"]) if needed.marker]
    assert {one.name for one in optional if one.marker.evaluate(computer | {"python_version": python})} == extras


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
