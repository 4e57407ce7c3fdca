"""The real `fiftytwo serve` in a child process, and the fixtures that run one."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]
FIFTYTWO = (sys.executable, "-m", "app")
PATIENCE_SECONDS = 60


def clean_environment(**overrides):
    """This process's environment, less anything that points at the developer's own books."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("FIFTYTWO_")
    }
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile the source again
    return inherited | overrides


def run_command(*arguments, typed="", **env):
    """Run `fiftytwo` to its end. It has no terminal, so prompts read what is `typed`."""
    return subprocess.run(
        [*FIFTYTWO, *map(str, arguments)],
        cwd=ROOT,
        env=clean_environment(**env),
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        start_new_session=True,
        check=False,
    )


def wait_for(condition, seconds=PATIENCE_SECONDS):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} seconds."
        time.sleep(0.05)
    return value


def has_ended(process):
    """An orphan can stay a zombie for a while, but holds no port or file."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


class Server:
    """Serves on a free port, which it keeps across restarts. Also a context manager.

    Without `data_dir` it uses a temporary folder that lasts as long as the object. The job
    worker costs seconds of CPU, so it runs only with `jobs=True`.
    """

    def __init__(
        self,
        data_dir=None,
        *,
        workers=1,
        jobs=False,
        env=None,
        command=FIFTYTWO,
        cwd=ROOT,
        flags=(),
    ):
        self._scratch = tempfile.TemporaryDirectory(prefix="fiftytwo-")
        self._log = Path(self._scratch.name, "server.log")
        self.data_dir = Path(data_dir or Path(self._scratch.name, "data"))
        self.workers = workers
        self.jobs = jobs
        self.env = env or {}
        self.command = command
        self.cwd = cwd
        self.flags = flags
        self.host, self.port = "127.0.0.1", 0
        self.process = None

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return self._log.read_text(encoding="utf-8")

    @property
    def children(self):
        return psutil.Process(self.process.pid).children()

    def start(self):
        options = ["--port", self.port, "--data", self.data_dir, "--workers", self.workers]
        options += ["--jobs" if self.jobs else "--no-jobs", *self.flags]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *map(str, options)],
                cwd=self.cwd,
                env=clean_environment(**self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            if address := re.search(rf"http://{re.escape(self.host)}:(\d+)\s", self.output):
                self.port = int(address[1])
                return self
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self, stop_signal=signal.SIGTERM):
        """Signal the server and its workers, as a terminal would, and return the exit status."""
        if self.process is None:
            return None
        process, self.process = self.process, None
        with suppress(ProcessLookupError):
            os.killpg(process.pid, stop_signal)
        try:
            return process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise

    def kill(self):
        """SIGKILL, and wait until the port is free."""
        children = self.children
        self.stop(signal.SIGKILL)
        wait_for(lambda: all(map(has_ended, children)))

    def restart(self):
        self.stop()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()


@pytest.fixture(scope="session")
def server():
    """Shared by a run's tests, which keep apart by using accounts of their own."""
    with Server(jobs=True) as running:
        yield running


@pytest.fixture
def own_server(request):
    """A server with empty books, which the test may stop or restart."""
    with Server(jobs=bool(request.node.get_closest_marker("with_jobs"))) as running:
        yield running
