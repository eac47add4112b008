"""With no terminal, or no screen; and moving to another computer."""

import io
import re
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import closing, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
from visitors import Visitor, arriving, host_of, phone_of

from companion import desktop
from companion.errors import CompanionError
from companion.storage.messages import DiskFull
from companion.vision.teaching.pack import Sample
from companion.web.dashboard import Dashboard
from companion.web.sharing import Sharing, home_addresses
from companion.words.message import Verbatim

SHARING = """
import sys
from companion.cli import main
from companion.web import dashboard
dashboard.Dashboard.__init__.__defaults__ = (None, None, lambda: ["127.0.0.1"], None)
sys.exit(main(sys.argv[1:]))
"""


def serving(folder, *more):
    options = ["serve", "--data", folder, "--port", "0", "--no-browser", "--source", "no such camera", *more]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    server = subprocess.Popen([sys.executable, "-X", "utf8", "-c", SHARING, *options], **pipes)
    printed = ""
    while "Ctrl+C" not in printed and (line := server.stdout.readline()):
        printed += line
    return server, printed, [urlsplit(link) for link in re.findall(r"https?://\S+", printed)]


def test_with_no_screen_one_link_makes_a_tablet_the_table_which_cannot_quit_and_both_links_last(tmp_path):
    links = []
    for _ in range(2):
        server, printed, (own, for_guests, for_table) = serving(tmp_path, "--share")
        with server:
            try:
                guest, tablet = (arriving(link.geturl(), tmp_path) for link in (for_guests, for_table))
                assert (guest.state()["host"], tablet.state()["host"], "█" in printed) == (False, True, True)
                if links:
                    tablet.post("/api/sharing", {"on": False})
                    assert [guest.get("/api/state").status, tablet.get("/api/state").status] == [401, 200]
                links.append((for_guests, for_table))
                assert (tablet.post("/api/quit").status, tablet.state()["can_quit"]) == (403, False)
                assert Visitor(own.port).post("/api/quit").status == 200
                assert server.wait(30) == 0
            finally:
                server.kill()
    assert links[0] == links[1]


def test_ctrl_c_again_and_again_is_a_clean_stop(tmp_path):
    server, _, (address,) = serving(tmp_path)
    Visitor(address.port).start_fyra()
    with server:
        while server.poll() is None:
            server.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            time.sleep(0.01)
        assert server.stderr.read() == "" and (server.returncode == 0 or sys.platform == "win32")


def test_stopping_with_moves_unsaved_says_so(dashboard, monkeypatch):
    monkeypatch.setattr(dashboard.table.store, "unsaved", DiskFull)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    host = host_of(dashboard)
    assert host.post("/api/quit").json["code"] == "unsaved"
    host.post("/api/quit", {"anyway": True})
    with pytest.raises(CompanionError, match="The disk is full"):
        dashboard.run(open_browser=False)


def test_a_second_double_click_opens_the_running_one(dashboard, tmp_path, monkeypatch):
    (tmp_path / "port").write_text(str(dashboard.port))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    assert (desktop.main([]), opened) == (0, [dashboard.url])


def test_virtual_adapters_come_last_and_the_familys_choice_is_kept(tmp_path, monkeypatch):
    names = {"192.168.56.1": "VirtualBox Host-Only", "172.17.0.1": "docker0", "10.0.0.7": "Wi-Fi"}
    adapters = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip, nice_name=n)]) for ip, n in names.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert home_addresses()[0] == "10.0.0.7"
    for wanted in ("127.0.0.1", ""):
        sharing = Sharing(tmp_path, lambda: ["10.0.0.7", "127.0.0.1"])
        sharing.open(None, wanted)
        sharing.close(forget=True)
        assert sharing.address == "127.0.0.1"


def test_a_game_starts_though_its_video_has_vanished_and_the_page_says_why(tmp_path):
    def source():
        raise CompanionError(Verbatim("There is no video called gone.mp4."))

    (tmp_path / "camera.json").write_text("[" * 100_000)
    with closing(Dashboard(tmp_path, 0, source)) as dashboard:
        dashboard.table.open()
        state = host_of(dashboard).post("/api/start/fyra", {"players": ["Ann"]}).json["state"]
        assert (state["view"]["id"], "gone.mp4" in state["camera"]["words"]) == (1, True)


def test_one_file_moves_everything_adds_nothing_twice_and_pictures_can_be_dropped(dashboard, tmp_path):
    host = host_of(dashboard)
    host.start_fyra()
    dashboard.table.activity.session.play({"event": "finish"}, picture=bytes(50_000))
    dashboard.table.packs.learn("fairy", [Sample("base:N", np.zeros((20, 20, 3), np.uint8))])
    file = host.get("/api/storage/backup").body
    with closing(Dashboard(tmp_path / "new", 0, lambda: None)) as other:
        new = host_of(other)
        new.start_fyra(["Cy"])
        added = [new.post("/api/storage/restore", file).json["added"][:13] for _ in range(2)]
        assert added == ["Added 1 game,", "Added 0 games"]
        assert new.get("/api/history/2").json["story"] == host.get("/api/history/1").json["story"]
        assert new.get("/api/history").json["players"] == host.get("/api/history").json["players"]
        assert (other.table.packs.labels("fairy"), new.get("/api/history/2/picture/2").status) == (["base:N"], 200)
        assert new.post("/api/start/fyra", {"players": ["Di"]}).json["state"]["view"]["id"] == 3

        sizes = [new.post("/api/storage/drop-pictures", {"keep_days": days}).json for days in (31, 0)]
        assert [(size["games"], size["picture_bytes"]) for size in sizes] == [(3, 50_000), (3, 0)]
        assert sizes[1]["bytes"] < sizes[0]["bytes"] and sizes[0]["folder"] == str((tmp_path / "new").resolve())


@pytest.mark.parametrize("members", [None, {"notes.txt": ""}, {"backup.json": "[]"}, {"games.sqlite3": "junk" * 99}])
def test_what_is_no_backup_is_refused_by_name(dashboard, members):
    file = io.BytesIO(b"junk")
    if members:
        with zipfile.ZipFile(file, "w") as archive:
            index = {"backup.json": '{"format": "table-companion-backup", "version": 1}'}
            for name, text in (index | members).items():
                archive.writestr(name, text)
    assert (
        "not a Table Companion backup" in host_of(dashboard).post("/api/storage/restore", file.getvalue()).json["error"]
    )
    assert phone_of(dashboard).post("/api/storage/restore", b"").status == 403


@pytest.mark.parametrize("folder", ["packs", "packs/fairy/pack.zip"])
def test_a_pack_whose_folder_is_damaged_can_be_forgotten(dashboard, tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    with suppress(IsADirectoryError, PermissionError):
        (tmp_path / "packs" / "fairy").write_text("in the way")
    assert host_of(dashboard).post("/api/teach/fairy/forget").status == 200
