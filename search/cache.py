"""Where compiled kernels are kept, and compiling them once. Importing this does not load numba."""

import hashlib
import os
import tempfile
from contextlib import nullcontext
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
from filelock import FileLock

from solitaire.catalogue import KLONDIKE, KLONDIKE_RULES
from solitaire.decks import numbered_deck


@cache
def folder() -> Path | None:
    """Outside the installation, which may be read-only. None if nowhere can be written.

    It is named after all the kernels' source, because numba notices a change only in the file of
    the function that it loads, and not in those that the function calls.
    """
    stamp = hashlib.sha256(version("numba").encode())
    for path in sorted(Path(__file__).resolve().parent.glob("kernels/*.py")):
        stamp.update(f"{path} {path.stat().st_mtime}".encode() + path.read_bytes())
    root = os.environ.get("FIFTYTWO_CACHE") or platformdirs.user_cache_dir("fiftytwo")
    found = Path(root, "kernels-" + stamp.hexdigest()[:12])
    try:
        found.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=found).close()
    except OSError:
        return None
    return found


def is_filled() -> bool:
    found = folder()
    return bool(found and (found / "complete").exists())


@cache
def warm_up() -> None:
    """Load every kernel. One process compiles them while the others wait for its files."""
    found = folder()
    with FileLock(found / "lock") if found and not is_filled() else nullcontext():
        from search import coach, par  # noqa: PLC0415 - numba is loaded only where it runs

        rules = KLONDIKE_RULES[KLONDIKE.default_rules]
        par.compile_kernels(rules, numbered_deck(1))
        coach.Coach(rules).appraise(rules.replay(numbered_deck(1)))
        if found:
            (found / "complete").touch()
