"""Check that an installed `fiftytwo`, run far from the checkout, does the main job."""

import re
import sys
import tempfile
import time

import requests

from tests.support.client import Client
from tests.support.server import ROOT, Server


def check_pages(server: Server) -> None:
    front = requests.get(server.url)
    assert front.status_code == 200, front.text
    prefix = re.search(r"/static/\w+", front.text)
    assert prefix, "The front page links no static file"
    files = [path for path in (ROOT / "static").rglob("[!.]*") if path.is_file()]
    assert files, "The checkout has no static files"
    for path in files:
        served = requests.get(f"{server.url}{prefix[0]}/{path.relative_to(ROOT / 'static')}")
        assert served.status_code == 200, f"{served.url}: {served.status_code}"
        if path.suffix not in (".css", ".js"):  # which are minified
            assert served.content == path.read_bytes(), served.url


def check_books(server: Server) -> None:
    client = Client.sign_up(server.url)
    session_id = client.start_session()
    for cards in (7, 11, 52):
        client.log_deal(session_id, cards)
    server.restart()
    assert client.player_totals()["net_cents"] == 194_00
    assert client.exported_deals()[-1]["running_total"] == "194.00"


def check_par(server: Server) -> None:
    """The kernels compile, the networks are in the wheel, and the job worker starts."""
    client = Client.sign_up(server.url)
    path = "/playthroughs/" + client.call("POST", "/playthroughs", {"winnable": True}).json()["id"]
    client.call("POST", f"{path}/end", {"revision": 0})
    deadline = time.monotonic() + 300
    while (answer := client.call("GET", f"{path}/review", expect=(200, 202))).status_code == 202:
        assert time.monotonic() < deadline, server.output
        time.sleep(0.5)
    assert answer.json()["par"] == 52


def main(command: str) -> None:
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        Server(command=[command], cwd=elsewhere, env={"PYTHONPATH": ""}, jobs=True) as server,
    ):
        check_pages(server)
        check_books(server)
        check_par(server)
    print("It serves its pages and static files, keeps deals over a restart and finds par.")


if __name__ == "__main__":
    main(sys.argv[1])
