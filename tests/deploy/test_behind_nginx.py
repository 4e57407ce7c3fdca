"""gunicorn behind real nginx, with the files of deploy/ and a throwaway certificate."""

import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests
from bs4 import BeautifulSoup
from requests.adapters import HTTPAdapter

from tests.deploy.programs import DEPLOY, ROOT, require, run
from tests.support.client import PASSWORD
from tests.support.server import clean_environment

NGINX_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    include site.conf;
}
"""


@dataclass
class Site:
    url: str
    plain_url: str
    folder: Path

    def visitor(self, address="127.0.0.1"):
        session = requests.Session()
        session.trust_env, session.verify = False, str(self.folder / "fullchain.pem")
        adapter = HTTPAdapter()
        adapter.init_poolmanager(1, 1, source_address=(address, 0))
        session.mount("https://", adapter)
        return session

    def sign_up(self, visitor, name, **options):
        account = {"name": name, "password": PASSWORD}
        return visitor.post(f"{self.url}/api/v1/accounts", json=account, **options)

    def log_with(self, text):
        wait_for(lambda: text in (self.folder / "fiftytwo.log").read_text())
        return (self.folder / "fiftytwo.log").read_text() + (self.folder / "error.log").read_text()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, cwd=ROOT, **options) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def nginx_before(upstream_port, folder):
    """Only the site file's ports and folders are changed."""
    nginx = require("nginx", "sudo apt-get install nginx")
    run(
        require("openssl", "sudo apt-get install openssl"),
        *("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-subj", "/CN=test"),
        *("-addext", "subjectAltName=IP:127.0.0.1"),
        *("-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"),
    )
    with ExitStack() as probes:
        plain, secure = (
            probes.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for _ in range(2)
        )
    text = (DEPLOY / "nginx.conf").read_text()
    for theirs, ours in {
        r"listen \[::\].*": "",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "127.0.0.1:5252;": f"127.0.0.1:{upstream_port};",
        "/etc/letsencrypt/live/fiftytwo.example.org|/var/log/nginx": str(folder),
    }.items():
        text, changes = re.subn(theirs, ours, text)
        assert changes, theirs
    (folder / "site.conf").write_text(text)
    (folder / "nginx.conf").write_text(NGINX_MAIN)
    command = (nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log")
    assert "test is successful" in run(*command, "-t")
    with running(*command):
        wait_for(lambda: (pid := folder / "nginx.pid").exists() and pid.read_text())
        yield Site(f"https://127.0.0.1:{secure}", f"http://127.0.0.1:{plain}", folder)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    shipped = dict(re.findall(r"(?m)^(\w+)=(.*)", (DEPLOY / "fiftytwo.env").read_text()))
    env = clean_environment(
        FIFTYTWO_DATA=str(folder / "data"),
        FIFTYTWO_PROXIES=shipped["FIFTYTWO_PROXIES"],
        FIFTYTWO_SIGN_UP_LIMIT="1/day",
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = ("-c", DEPLOY / "gunicorn.conf.py", "--bind", f"fd://{listener.fileno()}")
        with (
            nginx_before(listener.getsockname()[1], folder) as front,
            running(
                sys.executable, "-m", "gunicorn", *options, env=env, pass_fds=[listener.fileno()]
            ),
        ):
            yield front


def test_a_form_books_a_deal_under_a_secure_cookie(site):
    visitor = site.visitor()
    front = visitor.get(site.url)
    assert "; Secure" in front.headers["Set-Cookie"]
    assert "max-age" in front.headers["Strict-Transport-Security"]
    form = BeautifulSoup(front.text, "html.parser").select_one("form[action='/deals']")
    fields = {each["name"]: each.get("value", "") for each in form.select("input[type=hidden]")}
    visitor.headers["Referer"] = front.url
    forged = visitor.post(f"{site.url}/deals", fields | {"cards": 11, "csrf_token": "none"})
    assert forged.status_code == 400
    assert visitor.post(f"{site.url}/deals", fields | {"cards": 11}).ok
    [player] = visitor.get(f"{site.url}/api/v1/me").json()["players"]
    assert player["totals"]["net_cents"] == 3_00


def test_a_large_import_comes_back_as_a_streamed_export(site):
    visitor = site.visitor()
    visitor.headers["Authorization"] = "Bearer " + site.sign_up(visitor, "Ann").json()["token"]
    rows = "date,cards,note\n" + f"2024-03-01,11,{'x' * 100}\n" * 2000
    assert visitor.post(f"{site.url}/api/v1/import", rows).json()["imported"] == 2000
    export = visitor.get(f"{site.url}/api/v1/export/deals.csv")
    assert export.headers["Transfer-Encoding"] == "chunked"
    assert len(export.text.splitlines()) == 2001
    assert ",6000.00," in export.text.splitlines()[-1]


def test_only_an_import_may_be_large(site):
    refused = site.visitor().post(f"{site.url}/api/v1/accounts", "x" * 70_000)
    assert refused.status_code == 413
    assert "80 MB for an import" in refused.json()["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has many loopback addresses.")
def test_limits_count_the_address_that_nginx_saw(site):
    first, second = site.visitor("127.0.0.2"), site.visitor("127.0.0.3")
    assert site.sign_up(first, "Bob").status_code == 201
    assert site.sign_up(first, "Cy", headers={"X-Forwarded-For": "127.0.0.9"}).status_code == 429
    assert site.sign_up(second, "Di").status_code == 201


def test_the_log_has_the_request_id_but_no_code_or_query(site):
    visitor = site.visitor()
    visitor.get(f"{site.url}/rules?secret")
    answer = visitor.get(f"{site.url}/join/secret", allow_redirects=False)
    log = site.log_with(f'{answer.headers["X-Request-ID"]} "GET /join/-"')
    assert '"GET /rules"' in log
    assert "secret" not in log


def test_plain_http_is_sent_to_https(site):
    answer = site.visitor().get(f"{site.plain_url}/history?page=2", allow_redirects=False)
    assert answer.headers["Location"] == "https://fiftytwo.example.org/history?page=2"


def test_without_gunicorn_the_answer_is_a_clear_503(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as gone, ExitStack() as stack:
        alone = stack.enter_context(nginx_before(gone.getsockname()[1], tmp_path))
        gone.close()
        answer = alone.visitor().post(f"{alone.url}/join/secret")
        assert answer.status_code == 503
        assert "Try again" in answer.json()["message"]
        assert "secret" not in alone.log_with("/join/-")
