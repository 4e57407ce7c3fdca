"""The files in deploy/."""

import subprocess
from pathlib import Path


def describe():
    listing = subprocess.check_output(["git", "ls-files", "deploy"], text=True).split()
    return {"deploy": [name for name in listing if not Path(name).name.startswith(".")]}


def breaks(then, root):
    yield from (f"{name} is gone" for name in then["deploy"] if not (root / name).is_file())
