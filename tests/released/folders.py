"""The folders in tests/data/released: what each release offered and stored.

They are never remade or removed. A new release adds one, with: python -m tests.support.release
"""

import json
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "data" / "released"
RELEASES = sorted(path for path in RELEASED.iterdir() if path.is_dir())
# The first folder holds only a backup, its exports and a few answers.
FULL_RELEASES = [folder for folder in RELEASES if folder.name != "0.1.0"]


def having(name):
    """The releases that recorded this file. An earlier one may not have had the feature."""
    found = [folder for folder in RELEASES if (folder / name).exists()]
    assert found, f"No release has {name}."
    return found


def each_of(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write(path, value, depth=1):
    """JSON with a line for each item down to this depth, which is both small and searchable."""
    path.write_text(_lines(value, depth, "") + "\n", encoding="utf-8")


def _lines(value, depth, indent):
    if not depth or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    if isinstance(value, list):
        items, (opening, closing) = [_lines(each, depth - 1, inner) for each in value], "[]"
    else:
        items = [f"{json.dumps(key)}: {_lines(value[key], depth - 1, inner)}" for key in value]
        opening, closing = "{}"
    return f"{opening}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{closing}"
