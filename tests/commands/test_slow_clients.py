import socket
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import pytest
import requests

from ledger.text import MAX_NOTE
from tests.support.client import Client
from tests.support.home import HomeServer
from tests.support.server import Server
from tests.support.slow_readers import ROWS, import_a_long_history, stalled_downloads

POST = b"POST /api/v1/tokens HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
STALLS = {
    "silent": b"",
    "half a header": b"GET /healthz HT",
    "half a body": POST + b"Content-Length: 500\r\n\r\n{",
    "chunks that never come": POST + b"Transfer-Encoding: chunked\r\n\r\n",
    "an answer that is never closed": HEALTH.replace(b"Host", b"Connection: close\r\nHost"),
}


@pytest.fixture(scope="module")
def home():
    with HomeServer() as running:
        yield running


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("stall", STALLS)
def test_stalled_requests_leave_threads_for_players(home, scheme, stall):
    with ExitStack() as stack:
        for _ in range(40):
            stack.enter_context(home.connect(scheme)).sendall(STALLS[stall])
        with home.connect(scheme) as player:
            player.sendall(HEALTH)
            assert player.recv(100).startswith(b"HTTP/1.1 200")


def test_stalled_handshakes_leave_threads_for_players(home):
    with ExitStack() as stack:
        for _ in range(40):
            stalled = socket.create_connection(("127.0.0.1", home.https_port))
            stack.enter_context(stalled).sendall(b"\x16\x03\x01")
        with home.connect("https") as player:
            player.sendall(HEALTH)
            assert player.recv(100).startswith(b"HTTP/1.1 200")


IMPATIENT = """
import app
from routes.commands import patient_worker
patient_worker.ARRIVAL_SECONDS = patient_worker.STALL_SECONDS = 1
app.main()
"""


def test_a_request_that_never_ends_is_hung_up_on_quietly():
    with HomeServer(command=(sys.executable, "-c", IMPATIENT)) as server, ExitStack() as stack:
        stalled = []
        for scheme in ("http", "https"):
            for stall in ("silent", "half a header", "half a body"):
                stalled.append(stack.enter_context(server.connect(scheme)))
                stalled[-1].sendall(STALLS[stall])
        for connection in stalled:
            assert connection.recv(12) in (b"", b"HTTP/1.1 400")
        assert "Traceback" not in server.output


def test_a_request_that_comes_in_pieces_is_answered(server):
    request = POST + b'Content-Length: 31\r\n\r\n{"name": "x", "password": "y" }'
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        for at in range(0, len(request), 40):
            connection.sendall(request[at : at + 40])
            requests.get(f"{server.url}/healthz", timeout=30)  # lets the server look in between
        assert connection.recv(100).startswith(b"HTTP/1.1 401")


def test_an_oversized_chunked_form_is_refused_and_not_cut_short(server):
    chunks = (b"cards=7&note=" + b"x" * 10_000 for _ in range(20))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert (
        requests.post(f"{server.url}/deals", data=chunks, headers=form, timeout=30).status_code
        == 413
    )


def test_stalled_downloads_hold_nothing_that_another_export_needs(database_env):
    with Server(env=database_env) as server:
        slow, other = Client.sign_up(server.url), Client.sign_up(server.url)
        import_a_long_history(slow)
        other.log_deal(other.start_session(), 7)
        with stalled_downloads(server, slow, 10) as readers:
            assert [row["cards"] for row in other.exported_deals()] == ["7"]
            with readers[0].makefile("rb") as rest:
                whole = rest.read()
    assert len(whole) > ROWS * MAX_NOTE
    assert whole.endswith(b"\r\n0\r\n\r\n")


HOLDING_HASHES = """
import app, os, time
from argon2 import PasswordHasher
work = PasswordHasher.hash
def held(*arguments):
    while os.path.exists(os.environ["HOLD"]):
        time.sleep(0.05)
    return work(*arguments)
PasswordHasher.hash = held
app.main()
"""


def test_sign_ups_that_wait_for_a_hash_leave_threads_for_players(tmp_path):
    hold = tmp_path / "hold"
    command = (sys.executable, "-c", HOLDING_HASHES)
    with Server(command=command, env={"HOLD": str(hold)}) as server, ThreadPoolExecutor(12) as pool:
        hold.touch()
        rush = [pool.submit(Client.sign_up, server.url) for _ in range(12)]
        try:
            assert not wait(rush, 1).done
            assert requests.get(f"{server.url}/healthz", timeout=20).ok
        finally:
            hold.unlink()
        assert all(each.result().token for each in rush)
