import os
import subprocess
import sys

import pytest

from companion.cli import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    assert stop.value.code == 0
    assert f"usage: companion {command}" in capsys.readouterr().out


@pytest.mark.parametrize(("words", "port"), [([], None), (["--port", "9000"], 9000)])
def test_no_command_means_serve(monkeypatch, words, port):
    ports = []
    monkeypatch.setattr("companion.cli.serve.run", lambda args: ports.append(args.port) or 0)
    assert main(words) == 0
    assert ports == [port]


def test_an_unknown_command_lists_the_known_ones(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["scna"])
    assert stop.value.code == 2
    assert "scan" in capsys.readouterr().err


def test_the_dispatcher_loads_no_heavy_library():
    code = "import sys, companion.cli; print({'cv2', 'numpy', 'flask'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_name_that_the_console_cannot_show_is_no_traceback(tmp_path):
    command = [sys.executable, "-m", "companion", "kit", "fyra", str(tmp_path / "桌子.pdf")]
    done = subprocess.run(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "桌子.pdf").read_bytes().startswith(b"%PDF")
