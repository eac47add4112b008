"""No test can plug a camera in, so these run the real loop against a stand-in for OpenCV's capture."""

import sys
import time
from unittest.mock import Mock

import numpy as np
import pytest
from cv2_enumerate_cameras.camera_info import CameraInfo as Device

from companion.sources.camera import Camera, CameraInfo, list_cameras, notice_new_cameras
from companion.sources.pushed import Pushed

DESK = CameraInfo("/usb/2", "Desk camera", 1)
LID = CameraInfo("/usb/1", "Built-in camera", 0)


class Bench:
    """The cameras of a machine. Its clock moves on by a tenth of a second with every frame."""

    def __init__(self):
        self.plugged, self.mode, self.now = [LID, DESK], "live", 0.0
        self.opened, self.open_now, self.frames = [], 0, 0

    def camera(self, wanted):
        return Camera(
            wanted, cameras=lambda: self.plugged, device=self.open, clock=lambda: self.now, retry_seconds=0.01
        )

    def open(self, index):
        self.opened.append(index)
        self.open_now += 1
        return self

    def isOpened(self):
        return self.mode != "busy"

    def grab(self):
        time.sleep(0.001)
        self.now += 0.1
        return self.mode != "gone"

    def retrieve(self):
        self.frames += self.mode != "frozen"
        noise = np.random.default_rng(self.frames).integers(0, 8, (48, 64, 3), np.uint8)
        return True, noise + (0 if self.mode == "black" else 100)

    def release(self):
        self.open_now -= 1


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def camera(bench):
    camera = bench.camera("desk")
    camera.start()
    until(lambda: camera.newest and not camera.fault)
    yield camera
    camera.stop()
    assert bench.open_now == 0


def test_a_camera_is_found_by_name_and_opened_once(bench, camera):
    camera.start()
    assert (camera.id, str(camera.name), bench.opened) == ("/usb/2", "Desk camera", [1])


def test_a_slow_reader_gets_the_newest_frame(bench, camera):
    until(lambda: bench.now > 3)
    assert camera.take(1).time > 2.5


@pytest.mark.parametrize(("mode", "code"), [("frozen", "frozen"), ("black", "black"), ("gone", "busy")])
def test_a_fault_is_reported_and_the_camera_picked_up_again(bench, camera, mode, code):
    bench.mode = mode
    until(lambda: camera.fault and camera.fault.code == code)
    bench.mode = "live"
    until(lambda: camera.fault is None)


def test_an_unplugged_camera_is_waited_for_in_any_socket_and_no_other_takes_its_place(bench, camera):
    bench.plugged, bench.mode = [LID], "gone"
    until(lambda: camera.fault and camera.fault.code == "unplugged")
    bench.plugged, bench.mode = [LID, CameraInfo("/usb/7", DESK.name, 4)], "live"
    until(lambda: camera.fault is None)
    assert set(bench.opened) == {1, 4}


@pytest.mark.parametrize(
    ("plugged", "wanted", "words"),
    [([], None, "No camera was found"), ([LID], "3", "No camera called 3"), ([LID], "0", "other program")],
)
def test_a_camera_that_cannot_start_says_why(bench, plugged, wanted, words):
    bench.plugged, bench.mode = plugged, "busy"
    camera = bench.camera(wanted)
    camera.start()
    until(lambda: words in str(camera.fault.text))
    camera.stop()
    assert camera.newest is None


def test_a_phone_that_stalls_or_goes_black_is_reported_and_resumes():
    now = [0.0]
    phone, lit = Pushed(clock=lambda: now[0]), np.full((48, 64, 3), 90, np.uint8)
    assert phone.fault.code == "waiting"
    phone.push(lit)
    now[0] = 10
    assert phone.fault.code == "stalled"
    phone.push(lit * 0)
    assert phone.fault.code == "black"
    phone.push(lit)
    assert (phone.fault, phone.take(0).time, phone.take(0)) == (None, 10, None)


def test_a_black_frame_that_the_driver_calls_a_failure_is_a_busy_camera(bench, monkeypatch):
    monkeypatch.setattr(bench, "retrieve", lambda: (False, np.zeros((48, 64, 3), np.uint8)))
    camera = bench.camera(None)
    camera.start()
    until(lambda: camera.fault.code != "waiting")
    camera.stop()
    assert camera.fault.code == "busy"


def test_where_cameras_have_no_names_they_have_numbers(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    first = list_cameras()[0]
    assert (first.id, str(first.title), first.index) == ("0", "Camera 1", 0)


def test_on_macos_the_main_run_loop_gets_its_turn(monkeypatch):
    monkeypatch.setitem(sys.modules, "Foundation", foundation := Mock())
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    notice_new_cameras()
    foundation.NSRunLoop.mainRunLoop().runUntilDate_.assert_called_once()


PI_4 = [Device(n, "bcm2835-isp", f"/dev/video{n}", None, None, 0) for n in (14, 15, 21, 22)]
RIBBON = [Device(0, name, "/dev/video0", None, None, 0) for name in ("unicam-image", "rp1-cfe-csi2_ch0")]
UNHEARD_OF = Device(1, "some-scaler", "/dev/video1", None, None, 0)
WEBCAM = Device(24, "HD Pro Webcam C920", "/dev/video24", 0x046D, 0x082D, 0)


@pytest.mark.parametrize(
    ("devices", "names"),
    [
        ([*PI_4, *RIBBON], []),
        ([*PI_4, *RIBBON, WEBCAM], [WEBCAM.name]),
        ([UNHEARD_OF, WEBCAM], [WEBCAM.name, UNHEARD_OF.name]),
    ],
)
def test_on_a_raspberry_pi_the_webcam_is_the_first_camera_and_the_processor_is_none(monkeypatch, devices, names):
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda _: devices)
    assert [camera.name for camera in list_cameras()] == names
