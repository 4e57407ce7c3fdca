"""The job queue. Its storage follows the database: a file beside SQLite, or PostgreSQL itself."""

import logging
import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from huey import Huey, PostgresHuey, SqliteHuey
from sqlalchemy import URL

from models.database import db

logger = logging.getLogger(__name__)


def open_queue() -> Huey:
    url = db.engine.url
    if url.get_backend_name() == "sqlite":
        filename = str(Path(url.database or "").with_name("jobs.db"))
        return SqliteHuey("fiftytwo", filename=filename, results=False, timeout=1)
    dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
    return PostgresHuey("fiftytwo", dsn=dsn, results=False, connect_timeout=5)


def enqueue(job: Callable[[int], None], key: int, *, urgent: bool = False) -> None:
    """Call after the commit that records the job as owed. If this fails, a sweep queues it
    later.
    """
    # A connection from before the database restarted fails once.
    for is_last_try in (False, True):
        try:
            _sender(db.engine.url, job, os.getpid())(key, priority=int(urgent))
        except Exception:
            _sender.cache_clear()
            if is_last_try:
                logger.exception("Could not queue a job.")
        else:
            return


@lru_cache(8)
def _sender(_url: URL, job: Callable[[int], None], _process: int) -> Callable[..., object]:
    """One for each process, since a connection must not cross a fork."""
    sender: Callable[..., object] = open_queue().task()(job)
    return sender
