"""A self-signed certificate for the home network, kept so that a phone that has accepted it knows it again."""

import datetime
import ipaddress
import os
import ssl
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

LIFETIME = datetime.timedelta(days=800)  # Apple refuses more than 825 days
CLOCK_SLACK = datetime.timedelta(days=2)  # a phone's clock may differ from ours
KEY_BITS = 2048  # the least that Apple accepts


def tls_context(folder: Path, address: str) -> ssl.SSLContext:
    """A server context for `address`, reusing the certificate in `folder` while it still fits."""
    kept = folder / "certificate.pem"
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        if _fits(x509.load_pem_x509_certificate(kept.read_bytes()), address):
            return _load(kept)
    pem = _make(address)
    try:
        write_private(kept, pem)
        return _load(kept)
    except OSError:  # a full or read-only disk only means that phones are warned again next time
        with tempfile.TemporaryDirectory() as scratch:
            write_private(Path(scratch, kept.name), pem)
            return _load(Path(scratch, kept.name))


def write_private(path: Path, content: bytes) -> None:
    """Write a file that other accounts on this computer can't read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)


def _load(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _fits(certificate: x509.Certificate, address: str) -> bool:
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    now = datetime.datetime.now(datetime.UTC)
    current = certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - CLOCK_SLACK
    return current and ipaddress.ip_address(address) in names.get_values_for_type(x509.IPAddress)


def _make(address: str) -> bytes:
    key = rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    start = datetime.datetime.now(datetime.UTC) - CLOCK_SLACK
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(serialization.Encoding.PEM) + private
