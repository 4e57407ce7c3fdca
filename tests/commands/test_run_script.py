"""run.py in a toy checkout with nothing to download, and which tests its test command runs."""

import shutil
import subprocess
import sys

import pytest

import run
from tests.deploy import programs
from tests.support.server import ROOT

PYTEST = (sys.executable, "-m", "pytest", "-p", "no:cacheprovider")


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


def test_the_quick_tier_fetches_no_browser(monkeypatch):
    commands = []
    monkeypatch.setattr(run, "install", lambda _requirements: None)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command) or 0)

    assert run.run_tests(["--quick"]) == 0
    [command] = commands
    assert (command[2], command[-1]) == ("pytest", "--quick")


def test_a_new_test_finds_its_tier_unmarked(tmp_path):
    for name, text in {
        "solitaire/games/test_rules.py": "def test_it(): ...",
        "ledger/test_money.py": "def test_it(): ...",
        "api/test_route.py": "def test_it(api): ...",
        "api/test_export.py": "def test_it(api): ...",
        "api/test_lock.py": "import pytest\n@pytest.mark.both_databases\ndef test_it(api): ...",
        "api/test_served.py": "def test_it(own_server): ...",
        "api/test_shown.py": "def test_it(phone): ...",
        "api/test_solved.py": "from search import cache\ndef test_it(): ...",
        "elsewhere/test_other.py": "def test_it(): ...",
    }.items():
        path = tmp_path / "tests" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path / "tests")
    (tmp_path / "tests" / "support").symlink_to(ROOT / "tests" / "support")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    said = programs.run(*PYTEST, tmp_path / "tests", "--quick", "--collect-only", "-q")

    assert {line for line in said.splitlines() if "::" in line} == {
        "tests/solitaire/games/test_rules.py::test_it",
        "tests/ledger/test_money.py::test_it",
        "tests/api/test_route.py::test_it",
        "tests/api/test_export.py::test_it[sqlite]",
        "tests/api/test_lock.py::test_it[sqlite]",
    }


def test_without_webkit_and_firefox_it_passes_and_says_what_to_install(tmp_path):
    said = programs.run(*PYTEST, "tests/engines", PATH=str(tmp_path), CI="")

    assert "WebKitWebDriver is missing: sudo apt-get install webkit2gtk-driver" in said
    assert "firefox is missing: sudo apt-get install firefox-esr" in said


@pytest.mark.parametrize(
    ("name", "outcome", "status"),
    [
        ("test_deals_that_were_hard_for_other_solvers", "<skipped/>", 0),
        ("test_another", "", 0),
        ("test_another", "<skipped/>", 1),
    ],
)
def test_ci_allows_a_skip_only_for_want_of_outside_data(tmp_path, name, outcome, status):
    report = tmp_path / "tests.xml"
    case = f'<testcase classname="tests.search.test_par" name="{name}">{outcome}</testcase>'
    report.write_text(f"<testsuites><testsuite>{case}</testsuite></testsuites>")

    said = programs.run(sys.executable, ".ci/check_skips.py", report, status=status)

    assert (name in said) == bool(status)
