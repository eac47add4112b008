"""One Chromium for all the browser tests, and a fresh dashboard for each. Everything stays on the loopback address."""

import os
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, sync_playwright
from screens import SAMPLES, Home

from companion.vision.pictures import encode_jpeg, load_picture

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_BROWSER = "No Chromium, Chrome or Edge was found, so the browser tests can't run."


def launch(playwright, switches):
    if program := next(filter(None, map(shutil.which, BROWSERS)), None):
        return playwright.chromium.launch(executable_path=program, args=switches)
    for channel in ("chrome", "msedge"):  # on Windows and macOS they are installed, but not on the PATH
        with suppress(Error):
            return playwright.chromium.launch(channel=channel, args=switches)
    return (pytest.fail if os.environ.get("COMPANION_REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    # What every phone's camera shows: a Fyra pile, as a Motion JPEG video.
    video = tmp_path_factory.mktemp("camera") / "table.mjpeg"
    video.write_bytes(encode_jpeg(load_picture(SAMPLES / "fyra-1.jpg")) * 3)
    switches = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-gpu",
        # Or each window would draw an address bar, in a process of its own.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
    ]
    with sync_playwright() as playwright:
        chromium = launch(playwright, switches)
        yield chromium
        chromium.close()


@pytest.fixture
def home(browser, tmp_path):
    """Fails the test if any page threw an error, or asked for anything from elsewhere."""
    household = Home(browser, tmp_path / "data")
    yield household
    household.close()
    assert household.mishaps == []
