"""run.py in a toy checkout, with a real environment and pip but nothing to download."""

import shutil
import subprocess
import sys

import pytest

import run
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([], ["serve"]),
        (["--port", "80"], ["serve", "--port", "80"]),
        (["serve", "--port", "80"], ["serve", "--port", "80"]),
        (["reset-password", "ann"], ["reset-password", "ann"]),
        (["--version"], ["--version"]),
    ],
)
def test_serving_is_the_default(typed, meant):
    assert run.with_command(typed) == meant


def test_an_old_python_is_told_what_to_get():
    pretend = "import sys, run; sys.version_info = (3, 9, 2); run.main([])"
    result = subprocess.run(
        [sys.executable, "-c", pretend], cwd=ROOT, capture_output=True, text=True, check=False
    )

    assert result.returncode == 1
    assert "needs Python 3.11 or later, and this is 3.9" in result.stderr


def test_it_installs_only_when_it_must(tmp_path):
    checkout = tmp_path / "my checkout"
    checkout.mkdir()
    shutil.copy(ROOT / "run.py", checkout)
    (checkout / "app.py").write_text("import os, sys; print(os.getcwd(), *sys.argv[1:])")
    requirements = checkout / "requirements.txt"
    requirements.write_text("pip\n")

    def start():
        command = [sys.executable, checkout / "run.py"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    first = start()
    assert "Installing" in first.stderr
    assert first.stdout == f"{tmp_path} serve\n"
    assert start().stderr == ""

    requirements.write_text("./no-such-folder\n")
    failed = start()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "The install failed" in failed.stderr

    requirements.write_text("pip\n")
    assert start().stderr == "", "a failed install leaves the environment as it was"

    half_written = checkout / ".venv" / "half-written"
    half_written.touch()
    (checkout / ".venv" / run.UNFINISHED.name).touch()
    assert start().stdout == first.stdout
    assert not half_written.exists(), "an interrupted install starts afresh"
