"""A double-click on the bundle. Cocoa is a stand-in here, and `.ci/check_bundle.py` uses the real Linux bundle."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from companion import desktop
from companion.sources.camera import notice_new_cameras
from tests.web.visitors import eventually

BUNDLE = """
import os, sys
from companion import desktop

def serve(_):
    import companion.web.dashboard
    print(os.environ.get("LD_LIBRARY_PATH"))

sys.frozen, desktop.serve.run, desktop.mac.answer_reopen = True, serve, id
desktop.main([])
"""


@pytest.mark.parametrize("original", [None, "/opt/own/lib"])
def test_a_browser_that_the_bundle_opens_inherits_the_familys_own_library_path(monkeypatch, original):
    monkeypatch.setenv("LD_LIBRARY_PATH", ":".join(filter(None, ["/bundle/_internal", original])))
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original or "")
    assert subprocess.check_output([sys.executable, "-c", BUNDLE], text=True) == f"{original}\n"


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


def test_on_a_mac_a_second_double_click_opens_the_running_dashboard(monkeypatch):
    appkit, foundation, opened = Mock(), Mock(NSObject=NSObject), []
    app, timer = appkit.NSApplication.sharedApplication(), foundation.NSTimer
    app.nextEventMatchingMask_untilDate_inMode_dequeue_.side_effect = ["reopen", None]
    app.sendEvent_ = lambda _: app.setDelegate_.call_args[0][0].applicationShouldHandleReopen_hasVisibleWindows_(app, 0)
    foundation.NSRunLoop.mainRunLoop().runUntilDate_ = lambda _: (
        timer.scheduledTimerWithTimeInterval_repeats_block_.call_args[0][2](timer)
    )
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    monkeypatch.setitem(sys.modules, "Foundation", foundation)
    monkeypatch.setattr(desktop, "sys", Mock(platform="darwin", frozen=False))
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("companion.web.dashboard.running_at", lambda _: "http://127.0.0.1:8340/")
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(desktop.serve, "run", lambda _: notice_new_cameras())  # as the dashboard does while it runs
    desktop.main([])
    assert eventually(lambda: opened) == ["http://127.0.0.1:8340/"]
    app.finishLaunching.assert_called_once()
