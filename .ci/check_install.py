"""Check that an installed `fiftytwo`, run far from the checkout, does the main job."""

import sys
import tempfile

import requests

from tests.support.client import Client
from tests.support.server import ROOT, Server


def check_pages(server: Server) -> None:
    front = requests.get(server.url)
    assert front.status_code == 200, front.text
    assert "/static/" in front.text, "The front page links no static file"
    files = [path for path in (ROOT / "static").rglob("[!.]*") if path.is_file()]
    assert files, "The checkout has no static files"
    for path in files:
        served = requests.get(f"{server.url}/{path.relative_to(ROOT)}")
        assert served.content == path.read_bytes(), f"{served.url}: {served.status_code}"


def check_books(server: Server) -> None:
    client = Client.sign_up(server.url)
    session_id = client.start_session()
    for cards in (7, 11, 52):
        client.log_deal(session_id, cards)
    server.restart()
    assert client.player_totals()["net_cents"] == 194_00
    assert client.exported_deals()[-1]["running_total"] == "194.00"


def main(command: str) -> None:
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        Server(command=[command], cwd=elsewhere, env={"PYTHONPATH": ""}) as server,
    ):
        check_pages(server)
        check_books(server)
    print("It serves its pages and static files, books deals and keeps them over a restart.")


if __name__ == "__main__":
    main(sys.argv[1])
