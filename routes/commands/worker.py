"""`fiftytwo worker`: work out reviews. `serve` runs one itself."""

import os
import signal
import subprocess
import sys
import threading
import time
from datetime import timedelta
from itertools import count
from pathlib import Path

import click
from flask import Flask

from routes.commands.books import data_option, one_line_errors, open_books
from search import cache
from services.accounts import housekeeping
from services.play import reviews
from services.storage import jobs

RESTART_SECONDS = 5
SWEEP_SECONDS = 15
SWEEPS_BETWEEN_TIDYING = 40


@click.command()
@data_option
@click.option(
    "--threads", default=2, type=click.IntRange(1, 64), show_default=True, help="Jobs at a time."
)
@click.option("--parent", type=int, hidden=True)
def worker(data_dir: Path | None, threads: int, parent: int | None) -> None:
    """Run jobs until stopped. A job that is cut short is done again later."""
    os.nice(10)  # players' requests come first
    if parent:
        threading.Thread(target=_stop_with, args=[parent], daemon=True).start()
    app, _ = open_books(data_dir)
    with app.app_context(), one_line_errors():
        queue = jobs.open_queue()

    def work_out(playthrough_pk: int) -> None:
        with app.app_context():
            reviews.work_out(playthrough_pk)

    jobs.register(queue, reviews.JOB, work_out)
    threading.Thread(target=_sweep, args=[app], daemon=True).start()
    if not cache.is_filled():
        threading.Thread(target=cache.warm_up, daemon=True).start()
    consumer = queue.create_consumer(
        workers=threads, periodic=False, initial_delay=0.05, max_delay=0.25
    )
    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    consumer.start()  # it sets handlers of its own, which only its own loop would act on
    # A compiled kernel cannot be interrupted, and what is owed is on record, so just go.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop)
    signal.signal(signal.SIGHUP, signal.SIG_IGN if is_under_nohup else _stop)
    while True:
        time.sleep(RESTART_SECONDS)
        consumer.check_worker_health()


def _stop(*_: object) -> None:
    os._exit(0)


def _stop_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def _sweep(app: Flask) -> None:
    older_than = timedelta()  # at the start, whatever is owed may have died with the last worker
    for sweeps in count():
        try:
            with app.app_context():
                reviews.queue_lost(older_than)
                if sweeps % SWEEPS_BETWEEN_TIDYING == 0:
                    housekeeping.tidy()
            older_than = reviews.PRESUMED_LOST
        except Exception:
            app.logger.exception("A sweep failed, and will be tried again.")
        time.sleep(SWEEP_SECONDS)


class JobWorker:
    """The worker as a child of `serve`."""

    def __init__(self, data_dir: Path) -> None:
        options = ["--data", str(data_dir), "--parent", str(os.getpid())]
        self._command = [sys.executable, "-m", "app", "worker", *options]
        self._process: subprocess.Popen[bytes] | None = None
        self._next_start = 0.0

    def keep_running(self) -> None:
        if (
            not self._process or self._process.poll() is not None
        ) and time.monotonic() > self._next_start:
            self._next_start = time.monotonic() + RESTART_SECONDS
            # In its own session, so that Ctrl-C reaches only the server, which then stops it.
            self._process = subprocess.Popen(  # noqa: S603 - our own command
                self._command,
                cwd=Path(__file__).parents[2],
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
