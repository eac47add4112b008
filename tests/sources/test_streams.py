"""Against real RTSP and MJPEG servers on this computer."""

import socket
import time
from contextlib import ExitStack, closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from network_camera import COLOUR, PASSWORD, NetworkCamera, self_signed

from companion.errors import CompanionError
from companion.sources import open_source
from companion.sources.stream import Stream
from companion.vision.pictures import load_picture
from companion.web.dashboard import Dashboard
from tests.web.visitors import eventually, host_of, phone_of

DICE = Path(__file__).parents[2] / "sample_images" / "dice-3.jpg"
either_kind = pytest.mark.parametrize("scheme", ["rtsp", "http"])


@pytest.fixture(autouse=True)
def no_host_is_exempt_from_a_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as servers:
        yield lambda scheme: servers.enter_context(closing(NetworkCamera(scheme, self_signed(tmp_path / "camera.pem"))))


@pytest.fixture
def watch(capfd, caplog):
    """Fails the test if the password was shown anywhere."""
    streams = []

    def started(address, **options):
        streams.append(stream := Stream(address, retry_seconds=0.02, **options))
        stream.start()
        return stream

    yield started
    for stream in streams:
        stream.stop()
    logged = [record.getMessage() for record in caplog.get_records("call")]
    assert PASSWORD not in str([[stream.fault for stream in streams], logged, capfd.readouterr()])


def fault_of(stream, code):
    return str(eventually(lambda: (fault := stream.fault) and fault.code == code and fault).text)


@either_kind
def test_a_stream_gives_frames_and_is_picked_up_again_after_a_break(serve, watch, scheme):
    server = serve(scheme)
    stream = watch(server.address())
    assert stream.take(60).picture[60, 80] == pytest.approx(COLOUR, abs=5)
    server.mode = "off"
    assert fault_of(stream, "busy").startswith(f"The camera at 127.0.0.1:{server.port} gives no picture.")
    server.mode = "on"
    eventually(lambda: stream.fault is None)


def test_rtsp_asks_for_tcp_alone(serve, watch):
    server = serve("rtsp")
    assert watch(server.address()).take(60)
    assert server.transports == ["RTP/AVP/TCP"]


@either_kind
def test_a_stall_is_told_within_five_seconds_and_the_picture_comes_back(serve, watch, scheme):
    server, now = serve(scheme), [0.0]
    stream = watch(server.address(), clock=lambda: now[0])
    assert stream.take(60) and stream.fault is None
    server.mode = "stalled"
    time.sleep(0.3)  # for what was already on its way

    def fault_soon_after_the_last_frame():
        now[0] = stream.newest.time + 4.5
        return stream.fault

    assert "has stopped sending pictures" in str(eventually(fault_soon_after_the_last_frame).text)
    server.mode = "on"
    eventually(lambda: stream.fault is None)
    assert server.connections <= 2  # an HTTP client comes a second time, with its password


@either_kind
def test_a_phone_that_is_turned_keeps_its_shape(serve, watch, scheme):
    server, wide = serve(scheme), cv2.resize(load_picture(DICE), (960, 540), interpolation=cv2.INTER_AREA)
    server.picture = wide
    stream = watch(server.address())
    assert stream.take(60).picture.shape == (540, 960, 3)
    server.picture = np.ascontiguousarray(np.rot90(wide))
    eventually(lambda: stream.newest.picture.shape == (960, 540, 3))
    assert cv2.absdiff(stream.newest.picture, server.picture).mean() < 4


@either_kind
def test_a_wrong_password_is_named_and_tried_once(serve, watch, scheme):
    server = serve(scheme)
    stream = watch(server.address(f"not-{PASSWORD}"))
    assert "refused the name or password" in fault_of(stream, "password")
    eventually(lambda: not stream._thread.is_alive())
    assert server.logins == [False]


@pytest.mark.parametrize("scheme", ["rtsps", "https"])
def test_a_self_signed_certificate_is_named_and_gets_no_password(serve, watch, scheme):
    server = serve(scheme)
    assert "signed certificate" in fault_of(watch(server.address()), "certificate")
    assert server.logins == []


@pytest.mark.parametrize("scheme", ["rtsp", "rtsps", "http", "https"])
def test_a_trusted_camera_is_reached_directly_whatever_proxy_is_set(serve, watch, scheme, monkeypatch, tmp_path):
    server = serve(scheme)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "camera.pem"))
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        assert watch(server.address()).take(60).picture[60, 80] == pytest.approx(COLOUR, abs=5)
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()


@either_kind
def test_pictures_beyond_the_limit_are_refused_by_name(serve, watch, scheme):
    server = serve(scheme)
    server.picture = np.full((4352, 4352, 3), 90, np.uint8)
    stream = watch(server.address())
    assert "more than 17 megapixels" in fault_of(stream, "unreadable")
    assert stream.newest is None


def test_a_black_picture_is_a_fault(serve, watch):
    server = serve("http")
    server.picture = np.zeros_like(server.picture)
    stream = watch(server.address(), clock=lambda: 3 * time.monotonic())
    assert "black" in fault_of(stream, "black")


@pytest.mark.parametrize(
    "address",
    ["file:///s3cret", "rtsp://", "rtsp://ann:s3cret/x@127.0.0.1", "rtsp://ann:1/s3cret@127.0.0.1", "http://[s3cret"],
)
def test_a_faulty_address_is_refused_without_being_repeated(address):
    with pytest.raises(CompanionError, match="camera's") as refusal:
        open_source(address)
    assert PASSWORD not in str(refusal.value)


def test_only_the_host_sets_an_address_which_is_remembered_and_never_shown(serve, tmp_path):
    server = serve("http")
    dashboard = Dashboard(tmp_path, 0, lambda: None, addresses=lambda: ["127.0.0.1"])
    try:
        host = host_of(dashboard)
        phone = phone_of(dashboard)
        assert phone.post("/api/camera/stream", {"address": server.address()}).status == 403
        answer = host.post("/api/camera/stream", {"address": server.address()})
        assert answer.json["state"]["camera"]["source"]["kind"] == "stream"
        assert PASSWORD not in str(answer.json) + str(phone.get("/api/state").json)
    finally:
        dashboard.close()
    again = Dashboard(tmp_path, 0)
    try:
        again.table.open()
        assert str(again.table.follower.source.name) == f"The camera at 127.0.0.1:{server.port}"
    finally:
        again.close()
