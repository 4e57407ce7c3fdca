"""Where compiled kernels are kept. Importing this does not load numba."""

import hashlib
import os
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs


@cache
def folder() -> Path | None:
    """The folder for compiled kernels, or None if it cannot be written.

    It is outside the installation, which may be read-only. Its name is a digest of all the kernels'
    source, because numba notices a change only in a function's own file, not in those that it
    calls.
    """
    stamp = hashlib.sha256(version("numba").encode())
    for path in sorted(Path(__file__).resolve().parent.glob("*.py")):
        stamp.update(f"{path} {path.stat().st_mtime}".encode() + path.read_bytes())
    root = os.environ.get("FIFTYTWO_CACHE") or platformdirs.user_cache_dir("fiftytwo")
    found = Path(root, "kernels-" + stamp.hexdigest()[:12])
    try:
        found.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=found).close()
    except OSError:
        return None
    return found
