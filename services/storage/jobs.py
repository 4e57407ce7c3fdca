"""The job queue. Its storage follows the database: a file beside SQLite, or PostgreSQL itself."""

import logging
import os
from collections.abc import Callable
from functools import lru_cache

from huey import Huey, PostgresHuey, SqliteHuey
from sqlalchemy import URL

from models.database import db
from services.storage import files

Job = Callable[[int], None]

logger = logging.getLogger(__name__)


def open_queue() -> Huey:
    if books := files.live_file():
        queue = books.with_name(files.JOBS)
        files.create_privately(queue)
        return SqliteHuey("fiftytwo", filename=str(queue), results=False, timeout=1)
    # Not the URL: libpq reads SQLAlchemy's spelling differently, and quotes it in its errors.
    _, connecting = db.engine.dialect.create_connect_args(db.engine.url)
    return PostgresHuey("fiftytwo", results=False, **{**connecting, "connect_timeout": 5})


def register(queue: Huey, name: str, job: Job) -> Callable[..., object]:
    """Have a worker of this queue run `job` for each entry called `name`.

    huey would name a job after the module that holds it, and moving that would strand queued ones.
    """

    def run(key: int) -> None:
        job(key)

    run.__module__, _, short_name = name.rpartition(".")
    task: Callable[..., object] = queue.task(name=short_name)(run)
    return task


def enqueue(name: str, key: int, *, urgent: bool = False) -> None:
    """Queue the job `name` for the row `key`. Call it after the commit that records it as owed.

    A failure is only logged, since the worker's sweep queues whatever is still owed.
    """
    # A connection from before the database restarted fails once.
    for is_last_try in (False, True):
        try:
            _sender(db.engine.url, name, os.getpid())(key, priority=int(urgent))
        except Exception:
            _sender.cache_clear()
            if is_last_try:
                logger.exception("Could not queue a job.")
        else:
            return


@lru_cache(8)
def _sender(_url: URL, name: str, _process: int) -> Callable[..., object]:
    """A function that queues this job. Each process has its own: no connection survives a fork."""
    return register(open_queue(), name, job=lambda _key: None)
