"""Sharing, the secret, other web sites, the certificate, and private hands."""

import datetime
import json
import socket
from contextlib import closing
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID
from visitors import Visitor, arriving, host_of, phone_of, tablet_of, trusting

from companion.web.certificate import tls_context
from companion.web.dashboard import Dashboard
from companion.web.sharing import home_addresses

SECRET_TILE = ["blue", "blue", "blue", "white"]


def test_until_sharing_is_on_it_listens_on_this_machine_only(dashboard):
    assert dashboard.url.startswith("http://127.0.0.1:")
    assert host_of(dashboard).get("/api/sharing").json["link"] == ""
    assert host_of(dashboard).post("/api/join", {"secret": ""}).status == 401


def test_a_wrong_secret_lets_nobody_in(dashboard):
    stranger = phone_of(dashboard, scans=False)
    assert (stranger.post("/api/join", {"secret": "not-the-secret"}).status, stranger.cookies) == (401, {})
    for cookies in ({"companion-secret": "guess"}, {"companion-secret": "é"}, {"companion-table": ""}):
        stranger.cookies = cookies
        assert [stranger.get(path).status for path in ("/api/state", "/nowhere")] == [401, 401]
    assert b"Scan the code" in stranger.get("/").body


def test_a_link_is_https_and_has_its_secret_in_the_fragment_alone(dashboard):
    for link in map(urlsplit, (dashboard.share(), dashboard.sharing.link)):
        assert (link.scheme, link.path, link.query, len(link.fragment)) == ("https", "/join", "", 22)


def test_plain_http_from_another_device_is_led_to_https_and_served_nothing(dashboard):
    tablet = tablet_of(dashboard)
    secret, tablet.tls = tablet.cookies["companion-table"], None
    typed = tablet.get("/")
    assert (typed.status, typed.headers["Location"]) == (302, f"https://127.0.0.1:{tablet.port}/")
    refused = [tablet.get(path) for path in ("/join", f"/table/{secret}", "/static/js/main.js", "/api/state")]
    refused.append(tablet.post("/api/join", {"secret": secret}))
    assert {(answer.status, b"out of date" in answer.body) for answer in refused} == {(401, True)}
    assert not any("Set-Cookie" in answer.headers for answer in (typed, *refused))


@pytest.mark.parametrize(
    ("device", "secret", "days"), [(tablet_of, "companion-table", 400), (phone_of, "companion-secret", 30)]
)
def test_cookies_are_for_https_alone_and_each_use_renews_them(dashboard, device, secret, days):
    visitor = device(dashboard)
    visitor.state()
    held, renewed = dict(visitor.cookies), SimpleCookie()
    for line in visitor.get("/api/state").headers.get_all("Set-Cookie"):
        renewed.load(line)
    assert {
        name: (one.value, one["secure"], one["httponly"], int(one["max-age"])) for name, one in renewed.items()
    } == {name: (held[name], True, True, days * 24 * 3600) for name in (secret, "companion-browser")}


def test_the_secrets_port_and_cookies_of_the_first_release_still_work(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "phones").mkdir()
    for name, letter in (("sharing", "g"), ("table", "t")):
        stored = {"version": 1, "secret": letter * 22, "port": port}
        (tmp_path / "phones" / f"{name}.json").write_text(json.dumps(stored))
    with closing(Dashboard(tmp_path, 0, addresses=lambda: ["127.0.0.1"])) as dashboard:
        assert dashboard.share() == f"https://127.0.0.1:{port}/join#{'t' * 22}"
        assert arriving(f"https://127.0.0.1:{port}/join#{'g' * 22}", tmp_path).state()["host"] is False
        tablet = Visitor(port, trusting(tmp_path))
        tablet.cookies = {"companion-table": "t" * 22}
        assert tablet.state()["host"] is True


def test_switching_sharing_off_shuts_the_door_and_changes_the_secret(dashboard):
    phone = phone_of(dashboard)
    host_of(dashboard).post("/api/sharing", {"on": False})
    with pytest.raises(ConnectionRefusedError):
        phone.get("/")
    phone.port = phone_of(dashboard).port
    assert phone.get("/api/state").status == 401


def test_after_a_restart_sharing_is_off_but_the_same_code_works_once_it_is_on(dashboard, tmp_path):
    phone = phone_of(dashboard)
    dashboard.close()
    again = Dashboard(tmp_path, 0, addresses=lambda: ["127.0.0.1"])
    try:
        assert host_of(again).state()["sharing"] is False
        phone.port = phone_of(again).port
        assert phone.get("/api/state").status == 200
    finally:
        again.close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Host": "[broken"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_web_site_is_refused(dashboard, headers):
    for visitor in (host_of(dashboard), phone_of(dashboard)):
        assert visitor.post("/api/start/fyra", {"players": ["A", "B"]}, headers).status == 403
        assert visitor.get("/api/camera/picture", headers).status == 403
    assert host_of(dashboard).state()["view"] is None


def test_only_a_games_page_files_are_served(dashboard):
    host = host_of(dashboard)
    assert host.get("/games/fyra/main.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("/games/fyra/__init__.py", "/games/fyra/rules.py", "/games/chess/main.js", "/art/fyra?piece=nonsense"):
        assert host.get(path).status == 404


def test_the_certificate_is_one_that_apple_accepts(dashboard, tmp_path):
    phone = phone_of(dashboard)
    kept = (tmp_path / "phones" / "certificate.pem").read_bytes()
    certificate = x509.load_pem_x509_certificate(kept)
    assert certificate.public_key().key_size >= 2048
    assert certificate.signature_hash_algorithm.name == "sha256"
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= datetime.timedelta(days=825)
    assert (
        ExtendedKeyUsageOID.SERVER_AUTH in certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    )
    assert phone.post("/api/phone/asleep", headers={"Origin": f"https://127.0.0.1:{phone.port}"}).status == 200


def test_the_certificate_is_kept_until_the_address_changes_or_the_file_is_damaged(tmp_path):
    def made(address):
        tls_context(tmp_path, address)
        return (tmp_path / "certificate.pem").read_bytes()

    first = made("127.0.0.1")
    assert made("127.0.0.1") == first
    assert made("127.0.0.2") != first
    (tmp_path / "certificate.pem").write_bytes(first[:900])
    assert b"PRIVATE KEY" in made("127.0.0.1")


def test_connections_that_never_start_their_handshake_hold_up_nobody(dashboard):
    phone = phone_of(dashboard)
    silent = [socket.create_connection(("127.0.0.1", phone.port)) for _ in range(60)]  # more than there are threads
    try:
        silent[-1].sendall(b"\x16")  # and one that stops after its first byte
        assert phone.get("/api/state").status == 200
        for connection in silent:  # still open, so the answer did not have to wait for them to time out
            connection.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.recv(1)
    finally:
        for connection in silent:
            connection.close()


def test_only_home_network_addresses_are_offered(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "203.0.113.9", ("fe80::1", 0, 2), "192.168.1.20"]
    adapter = SimpleNamespace(nice_name="eth0", ips=[SimpleNamespace(nice_name="eth0", ip=ip) for ip in addresses])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert home_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_with_no_network_sharing_says_so(dashboard):
    dashboard.sharing.addresses = list
    assert "not on a home network" in Visitor(dashboard.port).post("/api/sharing", {"on": True}).json["error"]


def test_a_hand_reaches_no_other_device_even_one_that_takes_the_seat(dashboard):
    host, ada, ben = host_of(dashboard), phone_of(dashboard), phone_of(dashboard)
    host.start_fyra()
    key = host.state()["key"]
    ada.post("/api/phone/seat", {"key": key, "seat": 0})
    ben.post("/api/phone/seat", {"key": key, "seat": 1})
    assert ada.post("/api/phone/hand", {"hand": [SECRET_TILE]}).json["state"]["view"]["hand"] == [SECRET_TILE]

    def sees_it(visitor):
        answers = [visitor.get(path) for path in ("/api/state", "/api/history/1", "/api/history/1/export")]
        answers += [visitor.post(path, {"key": key}) for path in ("/api/game/hints", "/api/game/try")]
        return any(b'"blue","blue"' in b"".join(answer.body.split()) for answer in answers)

    assert [sees_it(visitor) for visitor in (ada, ben, host)] == [True, False, False]
    assert ben.post("/api/phone/seat", {"key": key, "seat": 0}).json["code"] == "taken"
    assert ben.post("/api/phone/seat", {"key": key, "seat": 0, "insist": True}).json["state"]["view"]["seat"] == 0
    assert not sees_it(ben)
    assert ada.state()["view"]["seat"] is None
