"""The docs' links lead somewhere, and so do the code's references to the docs."""

import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]

FENCED_CODE = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)")
# Not the tail of another site's address.
DOCS_PATH = re.compile(r"(?<![\w/-])docs/[\w/-]+\.\w+(?:#[\w-]+)?")

Mentions = list[tuple[str, str]]


def prose(page: Path) -> str:
    return FENCED_CODE.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The headings' anchors, as GitHub makes them."""
    return {
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in HEADING.findall(prose(page))
    }


def relative_links(page: Path) -> list[str]:
    return [link for link in LINK.findall(prose(page)) if not urlsplit(link).scheme]


def target(link: str, source: Path) -> Path:
    path = unquote(urlsplit(link).path)
    return (source.parent / path).resolve() if path else source


def resolves(link: str, source: Path) -> bool:
    file, anchor = target(link, source), urlsplit(link).fragment
    return file.exists() and (not anchor or anchor in anchors(file))


@pytest.fixture(scope="module")
def named_in_source() -> Mentions:
    """Each path into the docs that a tracked file names, with that file."""
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("Listing the tracked files needs git and a clone.")
    listing = subprocess.run(
        ["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return [
        (name, path)
        for name in listing.stdout.split("\0")
        if (ROOT / name).is_file() and not name.startswith("tests/data/")
        for path in DOCS_PATH.findall((ROOT / name).read_text(encoding="utf-8", errors="ignore"))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page: Path) -> None:
    assert [link for link in relative_links(page) if not resolves(link, page)] == []


def test_every_docs_path_named_in_source_exists(named_in_source: Mentions) -> None:
    assert [(name, path) for name, path in named_in_source if not resolves(path, README)] == []


def test_every_page_is_in_the_readme_or_named_in_source(named_in_source: Mentions) -> None:
    found = {target(path, README) for _name, path in named_in_source}
    assert [page for page in PAGES[2:] if page not in found] == []


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        pytest.param("page.md#the-pads-keys", True, id="an anchor drops punctuation"),
        pytest.param("#the-pads-keys", True, id="a bare anchor is on the same page"),
        pytest.param("page.md#keys", False, id="a missing heading"),
        pytest.param("page.md#a-comment", False, id="a comment in code is no heading"),
        pytest.param("other.md", False, id="a missing page"),
    ],
)
def test_the_check_tells_a_broken_link_from_a_sound_one(
    tmp_path: Path, link: str, expected: bool
) -> None:
    page = tmp_path / "page.md"
    page.write_text("# The pad's keys\n\n```sh\n# a comment\n```\n")
    assert resolves(link, page) is expected
