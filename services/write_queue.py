"""A queue for SQLite's writers, who otherwise sleep and poll while the database stands idle.

It guards nothing. A writer that cannot get its turn goes on, to wait for SQLite's own lock.
"""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from sqlalchemy import URL

PATIENCE_SECONDS = 2

_threads = threading.Lock()


@contextmanager
def turn_to_write(database: URL) -> Iterator[None]:
    """Wait behind this process's threads, and then behind the other processes."""
    with ExitStack() as turn:
        if database.get_backend_name() == "sqlite" and _threads.acquire(timeout=PATIENCE_SECONDS):
            turn.callback(_threads.release)
            with suppress(OSError):
                # The kernel wakes a waiter at once. filelock would poll, as SQLite does.
                handle = os.open(f"{database.database}.write.lock", os.O_RDWR | os.O_CREAT, 0o600)
                turn.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
                turn.callback(fcntl.flock, handle, fcntl.LOCK_UN)  # a fork would keep it open
        yield
