"""Limiting how many imports run at once across a server's workers, to bound its memory."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from services.errors import Busy

SMALL_BYTES = 2**20  # unpacked
PLACES = {"small": 2, "large": 1}
PATIENCE_SECONDS = 10
RETRY_SECONDS = 10
_POLL_SECONDS = 0.05


@contextmanager
def for_import(folder: Path, size_bytes: int) -> Iterator[None]:
    """Hold one of the places for imports, or raise Busy if none comes free in time.

    Small files have places of their own, so they never wait behind a large one.
    """
    place = _wait_for(folder, "small" if size_bytes <= SMALL_BYTES else "large")
    try:
        yield
    finally:
        place.release()


def busy() -> Busy:
    return Busy(
        "The server is busy with other imports. Nothing was imported. Try again in a moment.",
        retry_after=RETRY_SECONDS,
    )


def _wait_for(folder: Path, kind: str) -> BaseFileLock:
    names = (f"import-{kind}-{number}.lock" for number in range(PLACES[kind]))
    places = [FileLock(folder / name, mode=0o600, thread_local=False) for name in names]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        for place in places:
            with suppress(Timeout):
                place.acquire(blocking=False)
                return place
        time.sleep(_POLL_SECONDS)
    raise busy()
