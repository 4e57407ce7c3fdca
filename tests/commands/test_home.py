import socket
import ssl
from contextlib import suppress
from datetime import timedelta
from ipaddress import ip_address

import pytest
import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from ledger import clock
from routes.certificates import Authority
from services.errors import Invalid
from tests.support.home import NAME, HomeServer
from tests.support.server import run_command


def served(context, root, name=NAME):
    """The certificate that a client which trusts only `root` accepts from this context."""
    client = ssl.create_default_context(cadata=root.decode())
    client.verify_flags |= ssl.VERIFY_X509_STRICT
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    ends = [client.wrap_bio(back, there, server_hostname=name), context.wrap_bio(there, back, True)]
    for end in ends * 2:
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    return x509.load_der_x509_certificate(ends[0].getpeercert(binary_form=True))


def test_the_root_is_served_plainly_and_matches_the_printed_fingerprint():
    with HomeServer() as server:
        root = x509.load_pem_x509_certificate(server.root.encode())
        assert root.fingerprint(hashes.SHA256()).hex(":").upper() in server.output
        assert f"{server.url}/home" in server.output
        assert "Set up this phone" in requests.get(f"{server.url}/home", timeout=60).text
        with server.connect("https") as phone:
            phone.sendall(f"GET /csrf-token HTTP/1.1\r\nHost: {NAME}\r\n\r\n".encode())
            assert b"; Secure;" in phone.recv(4096)
        trusted = server.root
        assert server.restart().root == trusted


def test_only_the_intermediates_key_is_kept_and_both_are_limited_to_the_name(tmp_path):
    Authority(tmp_path, NAME)
    [kept] = (path for path in tmp_path.rglob("*") if path.is_file())
    stored = kept.read_bytes()
    intermediate, root = x509.load_pem_x509_certificates(stored)
    assert kept.stat().st_mode & 0o077 == 0
    assert stored.count(b"BEGIN PRIVATE KEY") == 1
    assert (
        serialization.load_pem_private_key(stored, None).public_key() == intermediate.public_key()
    )
    assert (
        intermediate.extensions.get_extension_for_class(x509.BasicConstraints).value.path_length
        == 0
    )
    for certificate in (intermediate, root):
        limits = certificate.extensions.get_extension_for_class(x509.NameConstraints)
        assert limits.critical
        assert limits.value.permitted_subtrees == [x509.DNSName(NAME)]


@pytest.mark.parametrize("other", ["bank.example", "den.local", f"x.{NAME}", "192.168.1.1", "::1"])
def test_the_intermediate_can_vouch_for_nothing_else(tmp_path, other):
    authority = Authority(tmp_path, NAME)
    is_numeric = other[-1].isdigit()
    host = x509.IPAddress(ip_address(other)) if is_numeric else x509.DNSName(other)
    (tmp_path / "other.pem").write_bytes(authority.chain_for(host))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "other.pem")
    with pytest.raises(ssl.SSLCertVerificationError, match="subtree violation"):
        served(context, authority.root_pem, other)


@pytest.mark.parametrize("days", [-400, -31, 400], ids=["expired", "due", "made by a fast clock"])
def test_a_running_server_renews_its_certificate_under_the_same_root(tmp_path, monkeypatch, days):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now - timedelta(days=500))
    trusted = Authority(tmp_path, NAME).root_pem
    monkeypatch.setattr(clock, "now", lambda: now + timedelta(days=days))
    running = Authority(tmp_path, NAME)
    monkeypatch.setattr(clock, "now", lambda: now)
    renewed = served(running.context(), trusted)
    assert renewed.not_valid_after_utc > now + timedelta(days=360)
    assert renewed.not_valid_after_utc - renewed.not_valid_before_utc < timedelta(days=397)


def test_a_renewal_that_cannot_be_written_leaves_the_present_certificate(tmp_path, monkeypatch):
    running, later = Authority(tmp_path, NAME), clock.now() + timedelta(days=31)
    present = running.context()
    (tmp_path / "certificates").rename(tmp_path / "moved")
    monkeypatch.setattr(clock, "now", lambda: later)
    assert running.context() is present


def test_a_start_under_another_name_leaves_the_first_root_alone(tmp_path):
    first = Authority(tmp_path, NAME).root_pem
    assert Authority(tmp_path, "den.local").root_pem != first
    assert Authority(tmp_path, NAME).root_pem == first


def test_a_damaged_certificate_is_named_and_not_replaced(tmp_path):
    Authority(tmp_path, NAME)
    [kept] = tmp_path.rglob("*.pem")
    kept.write_text("damaged")
    with pytest.raises(Invalid, match=f"{kept.name} is damaged"):
        Authority(tmp_path, NAME)
    assert kept.read_text() == "damaged"


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--home", "--name", "example.com"], ".local, .home.arpa, .internal or .lan"),
        (["--name", NAME], "go with --home"),
        (["--home", "--name", NAME, "--https-port", "TAKEN"], "Choose another with --https-port"),
    ],
)
def test_a_bad_flag_gets_one_line_and_touches_nothing(tmp_path, flags, told):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = [taken.getsockname()[1] if flag == "TAKEN" else flag for flag in flags]
        where = ["--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "data"]
        refused = run_command("serve", *where, *flags)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert told in refused.stderr
    assert not (tmp_path / "data").exists()
