"""A camera on the loopback address that speaks RTSP (H.264 in RTP, RFC 6184) or HTTP (MJPEG), with or without TLS."""

import datetime
import hashlib
import ipaddress
import itertools
import re
import socketserver
import ssl
import struct
import threading
import time
from contextlib import suppress
from fractions import Fraction
from http.client import parse_headers

import av
import numpy as np
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from companion.vision.pictures import encode_jpeg

NAME, PASSWORD, REALM, NONCE = "ann", "s3cret", "camera", "8f2a"
COLOUR = (40, 90, 200)
RATE = 25  # frames a second
FRAGMENT = 1400  # bytes
SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=Table\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\n"
SDP += "a=rtpmap:96 H264/90000\r\na=fmtp:96 packetization-mode=1\r\na=control:video\r\n"


class NetworkCamera(socketserver.ThreadingTCPServer):
    """It shows `picture` while its `mode` is `on`. When `stalled` it is silent, and when `off` it hangs up."""

    daemon_threads = True

    def __init__(self, scheme, certificate=None):
        super().__init__(("127.0.0.1", 0), _Rtsp if scheme.startswith("rtsp") else _Mjpeg)
        self.scheme, self.port, self.tls = scheme, self.server_address[1], None
        self.picture, self.mode = np.full((120, 160, 3), COLOUR, np.uint8), "on"
        self.connections, self.logins, self.transports = 0, [], []
        if scheme.endswith("s"):
            self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self.tls.load_cert_chain(certificate)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def address(self, password=PASSWORD):
        return f"{self.scheme}://{NAME}:{password}@127.0.0.1:{self.port}/video"

    def finish_request(self, request, client):
        self.connections += 1
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) if self.tls else request as connection:
            super().finish_request(connection, client)

    def pictures(self):
        while self.mode != "off":
            if self.mode == "on":
                yield self.picture
            time.sleep(1 / RATE)

    def close(self):
        self.mode = "off"
        self.shutdown()
        self.server_close()


class _Talk(socketserver.StreamRequestHandler):
    def requests(self):
        """Those with the right password, by RFC 2069's digest. The others are refused here."""
        while line := self.rfile.readline().decode():
            method, self.headers = line.split()[0], parse_headers(self.rfile)
            given = dict(re.findall(r'(\w+)="([^"]*)"', self.headers.get("Authorization", "")))
            digest = _md5(_md5(NAME, REALM, PASSWORD), NONCE, _md5(method, given.get("uri", "")))
            right = given.get("response") == digest
            self.server.logins += [right] * bool(given)
            if right:
                yield method
            else:
                self.answer("401 Unauthorized", f'WWW-Authenticate: Digest realm="{REALM}", nonce="{NONCE}"')

    def answer(self, status, *headers, body=""):
        self.wfile.write("\r\n".join([f"{self.VERSION} {status}", *headers, "", body]).encode())


class _Mjpeg(_Talk):
    VERSION = "HTTP/1.0"

    def handle(self):
        if next(self.requests(), None):
            self.answer("200 OK", "Content-Type: multipart/x-mixed-replace; boundary=frame")
            for jpeg in map(encode_jpeg, self.server.pictures()):
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")


class _Rtsp(_Talk):
    VERSION = "RTSP/1.0"

    def answer(self, status, *headers, body=""):
        super().answer(status, f"CSeq: {self.headers['CSeq']}", f"Content-Length: {len(body)}", *headers, body=body)

    def handle(self):
        for method in self.requests():
            if method == "DESCRIBE":
                self.answer("200 OK", "Content-Type: application/sdp", body=SDP)
            elif method == "SETUP":
                self.server.transports.append(self.headers["Transport"].split(";")[0])
                self.answer("200 OK", "Session: 1", "Transport: RTP/AVP/TCP;unicast;interleaved=0-1")
            else:
                self.answer("200 OK", "Session: 1")
            if method == "PLAY":
                return self.play()

    def play(self):
        encoder, numbers = None, itertools.count()
        for tick, picture in enumerate(self.server.pictures()):
            if encoder is None or (encoder.height, encoder.width) != picture.shape[:2]:
                encoder = h264_encoder(*picture.shape[1::-1])
            frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
            frame.pts = tick
            units = re.split(b"\0?\0\0\1", b"".join(map(bytes, encoder.encode(frame))))[1:]
            payloads = [payload for unit in units for payload in _fragments(unit)]
            for count, payload in enumerate(payloads, 1):
                kind = 96 | (count == len(payloads)) << 7
                packet = struct.pack("!BBHII", 0x80, kind, next(numbers) % 2**16, tick * 90_000 // RATE, 1) + payload
                self.wfile.write(struct.pack("!cBH", b"$", 0, len(packet)) + packet)


def h264_encoder(width, height):
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = width, height, "yuv420p", Fraction(1, RATE)
    encoder.options = {"preset": "ultrafast", "tune": "zerolatency"}
    return encoder


def self_signed(file):
    """Writes a certificate for the loopback address, with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "127.0.0.1")]), datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate, pem = builder.add_extension(names, False).sign(key, hashes.SHA256()), serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + private)
    return file


def _fragments(unit):
    if len(unit) <= FRAGMENT:
        return [unit]
    parts = [unit[at : at + FRAGMENT] for at in range(1, len(unit), FRAGMENT)]
    flags = [0x80 * (index == 0) | 0x40 * (index == len(parts) - 1) for index in range(len(parts))]
    return [bytes([unit[0] & 0xE0 | 28, flag | unit[0] & 0x1F]) + part for flag, part in zip(flags, parts, strict=True)]


def _md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()
