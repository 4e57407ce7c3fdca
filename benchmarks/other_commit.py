"""Another commit's code, and a club served by it, so that both can be measured in one run.

That commit's requirements must be installed beside this one's.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tests.support.client import Client
from tests.support.server import ROOT, clean_environment

# Runs in the other commit's tree, so the server, its schema and its stock are all that commit's.
HOST = """
import json, sys
from contextlib import nullcontext
from benchmarks.club import club
from tests.support.postgresql import PostgreSQL

accounts, workers, on_postgresql = json.loads(sys.argv[1])
with (
    PostgreSQL(durable=True) if on_postgresql else nullcontext() as database,
    club(accounts, database, workers=workers) as made,
):
    tokens = [client.token for client in made.members.values()]
    print(json.dumps([made.server.port, tokens, made.session_ids]), flush=True)
    sys.stdin.read()
"""


class HostedClub(NamedTuple):
    port: int
    clients: list[Client]
    session_ids: list[str]


@contextmanager
def tree_of(commit: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as tree:
        packed = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-xC", tree], input=packed, check=True)
        yield tree


@contextmanager
def club_at(
    commit: str, accounts: int, *, workers: int, on_postgresql: bool
) -> Iterator[HostedClub]:
    with (
        tree_of(commit) as tree,
        subprocess.Popen(
            [sys.executable, "-c", HOST, json.dumps([accounts, workers, on_postgresql])],
            cwd=tree,
            env=clean_environment(PYTHONPATH=tree),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as host,
    ):
        port, tokens, session_ids = json.loads(host.stdout.readline())
        clients = [Client(f"http://127.0.0.1:{port}", token) for token in tokens]
        yield HostedClub(port, clients, session_ids)
