#!/usr/bin/env python3
"""Run Fifty-Two from this checkout, in a private environment (.venv) that it sets up itself.

python3 run.py [--host H] [--port N] [--data DIR] [--workers N]    serve
python3 run.py --home                                              serve the phones at home
python3 run.py test [PYTEST ARGUMENTS]                             run the tests
python3 run.py test --quick                                        only rules, money and the API
python3 run.py COMMAND ...                                         any fiftytwo command
"""

# Old Pythons must get as far as the version check: hence quoted annotations and plain syntax.
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")
UNFINISHED = VENV / "install-unfinished"
RUNTIME = ["requirements.txt"]
DEVELOPMENT = [*RUNTIME, "requirements-dev.txt"]


def say(message: str) -> None:
    # Standard output belongs to the command that is run.
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str) -> bool:
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def check_platform() -> None:
    if sys.version_info < (3, 11):
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit(
            f"Fifty-Two needs Python 3.11 or later, and this is {found}. "
            "Get one from https://www.python.org/downloads/ and start run.py with it."
        )
    if os.name != "posix":
        sys.exit("Fifty-Two serves with gunicorn, which needs Linux or macOS. On Windows, use WSL.")


def environment_is_sound() -> bool:
    """False after an interrupted install, or once the Python behind it has gone or changed."""
    probe = (
        "import importlib.util, sys;"
        f"sys.exit(sys.version_info[:2] != {sys.version_info[:2]}"
        " or not importlib.util.find_spec('pip'))"
    )
    return Path(PYTHON).exists() and not UNFINISHED.exists() and succeeds(PYTHON, "-c", probe)


def create_environment() -> None:
    say(f"Making a private environment in {VENV}")
    # The base interpreter, since this one may live in the folder about to be cleared.
    base = getattr(sys, "_base_executable", sys.executable)
    if not succeeds(base, "-m", "venv", "--clear", str(VENV)):
        sys.exit(
            f"Could not make {VENV}. Check that you may write there; "
            "on Debian or Ubuntu, also run: sudo apt-get install python3-venv"
        )


def install(requirements: "list[str]") -> None:
    """Install the last of these files, unless none of them has changed since it was installed."""
    import fcntl  # noqa: PLC0415 - Windows has none, and must reach check_platform's message.

    listed = b"".join((ROOT / name).read_bytes() for name in requirements)
    fingerprint = hashlib.sha256(listed).hexdigest()
    stamp = VENV / f"{requirements[-1]}.sha256"
    with Path(__file__).open("rb") as lock:
        # Two starts at once would otherwise install over each other.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not environment_is_sound():
            create_environment()
        if stamp.exists() and stamp.read_text() == fingerprint:
            return
        say(f"Installing {requirements[-1]}. Later starts skip this.")
        UNFINISHED.touch()
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        installed = succeeds(*pip, "-r", requirements[-1])
        UNFINISHED.unlink()
        if not installed:
            sys.exit("The install failed, for the reason above. Mend that and start again.")
        stamp.write_text(fingerprint)


def provide_chromium() -> bool:
    probe = [PYTHON, "-m", "tests.support.browser"]
    if succeeds(*probe):
        return True
    if os.environ.get("CHROMIUM"):
        return False
    say("No Chromium found. Fetching one for the browser tests.")
    return succeeds(PYTHON, "-m", "playwright", "install", "chromium") and succeeds(*probe)


def run_tests(arguments: "list[str]") -> int:
    install(DEVELOPMENT)
    is_quick = "--quick" in arguments
    lacks_chromium = not is_quick and not provide_chromium()
    pytest = [
        PYTHON,
        "-m",
        "pytest",
        "--numprocesses=auto",
        "--maxprocesses=8",
        "--dist=worksteal",
        "--no-fold-skipped",
    ]
    if is_quick:
        # Loading this plugin costs each process over a second, and no quick test uses it.
        pytest += ["-p", "no:schemathesis"]
    status = subprocess.call(pytest + arguments, cwd=ROOT)
    if lacks_chromium:
        say(
            "\nWithout Chromium the browser tests cannot run; each is listed above. Install it "
            "(sudo apt-get install chromium, or Google Chrome), or set CHROMIUM to its path."
        )
    return status


def with_command(arguments: "list[str]") -> "list[str]":
    """No arguments, or only flags, means serve."""
    first = arguments[0] if arguments else "-"
    serves = first.startswith("-") and first not in ("--help", "--version")
    return ["serve", *arguments] if serves else arguments


def main(arguments: "list[str]") -> None:
    check_platform()
    if arguments[:1] == ["test"]:
        sys.exit(run_tests(arguments[1:]))
    if arguments in (["-h"], ["--help"]):
        say(__doc__)
        arguments = ["--help"]
    install(RUNTIME)
    # Become the command, so that signals reach it, and stay in the caller's folder.
    os.execv(PYTHON, [PYTHON, str(ROOT / "app.py"), *with_command(arguments)])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
