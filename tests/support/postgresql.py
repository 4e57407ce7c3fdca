"""A real PostgreSQL server of the tests' own, on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

NO_POSTGRESQL = "PostgreSQL is not installed: sudo apt-get install postgresql"


def find_programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or next(reversed(installed), None)
    return found and Path(found).resolve().parent


class PostgreSQL:
    """Also a context manager. `durable=False` skips fsync, which only a power cut would notice."""

    def __init__(self, *, durable=False):
        self.folder = Path(tempfile.mkdtemp(prefix="fiftytwo-pg-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}" + " -F" * (not durable)
        self._run(
            "initdb",
            "--username=fiftytwo",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )

    def _run(self, program, *arguments, check=True):
        command = [find_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL
        )

    def start(self):
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", self.options)
        return self

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate", check=False)

    def url(self, database):
        return f"postgresql://fiftytwo@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, like="template1"):
        """The address of an empty database, or of a copy of another."""
        name = f"books_{uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


def require_postgresql():
    if not find_programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_POSTGRESQL)


@pytest.fixture(scope="session")
def postgresql():
    require_postgresql()
    with PostgreSQL() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_env(request):
    """The environment that gives a server an empty database, once for each kind."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgresql").new_database()}
