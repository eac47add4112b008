"""Against a real MJPEG server on this computer."""

import base64
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.sources import open_source
from companion.sources.stream import Stream
from companion.vision.pictures import encode_jpeg
from companion.web.dashboard import Dashboard
from tests.web.visitors import eventually, host_of, phone_of

JPEG = encode_jpeg(np.full((120, 160, 3), (40, 90, 200), np.uint8))
PASSWORD = "s3cret"


class Mjpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"ann:{PASSWORD}".encode()).decode():
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        try:
            while self.server.on:
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(JPEG)}\r\n\r\n"
                self.wfile.write(head.encode() + JPEG + b"\r\n")
                time.sleep(0.02)
        except OSError:
            pass

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as running:
        running.on, running.address = True, f"http://ann:{PASSWORD}@127.0.0.1:{running.server_port}/video"
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.on = False
        running.shutdown()


def test_a_stream_gives_frames_and_is_picked_up_again_after_a_break(server, capfd, caplog):
    stream = Stream(server.address, retry_seconds=0.05)
    stream.start()
    try:
        assert stream.take(60).picture[60, 80] == pytest.approx((40, 90, 200), abs=4)
        server.on = False
        eventually(lambda: stream.fault and stream.fault.code == "busy")
        said = stream.fault.text
        server.on = True
        eventually(lambda: stream.fault is None)
    finally:
        stream.stop()
    assert said.startswith(f"The camera at 127.0.0.1:{server.server_port} gives no picture.")
    assert PASSWORD not in said + caplog.text + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    "address",
    ["file:///s3cret", "rtsp://", "rtsp://ann:s3cret/x@127.0.0.1", "rtsp://ann:1/s3cret@127.0.0.1", "http://[s3cret"],
)
def test_a_faulty_address_is_refused_without_being_repeated(address):
    with pytest.raises(CompanionError, match="camera's") as refusal:
        open_source(address)
    assert PASSWORD not in str(refusal.value)


def test_only_the_host_sets_an_address_which_is_remembered_and_never_shown(server, tmp_path):
    dashboard = Dashboard(tmp_path, 0, lambda: None, addresses=lambda: ["127.0.0.1"])
    try:
        host = host_of(dashboard)
        phone = phone_of(dashboard)
        assert phone.post("/api/camera/stream", {"address": server.address}).status == 403
        answer = host.post("/api/camera/stream", {"address": server.address})
        assert answer.json["state"]["camera"]["source"]["kind"] == "stream"
        assert PASSWORD not in str(answer.json) + str(phone.get("/api/state").json)
    finally:
        dashboard.close()
    again = Dashboard(tmp_path, 0)
    try:
        again.table.open()
        assert again.table.follower.source.name == f"The camera at 127.0.0.1:{server.server_port}"
    finally:
        again.close()
