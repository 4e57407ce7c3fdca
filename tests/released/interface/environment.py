"""What each setting does when an operator puts it in the environment."""

import json
import os
import re
import tempfile
from dataclasses import asdict
from pathlib import Path
from unittest import mock

from search import cache
from settings import Settings, SettingsError

RATES = ("1/second", "30/minute", "300/hour", "99999999/day")
TRIED = {
    "FIFTYTWO_DATA": ("~/books",),
    "FIFTYTWO_CACHE": ("{home}/kernels",),
    "DATABASE_URL": ("postgresql://ann:word@host/books", "postgres://ann@host:5433/books"),
    "FIFTYTWO_PROXIES": ("0", "1", "4"),
    "FIFTYTWO_SIGN_UPS": ("open", "closed", "Closed"),
    "FIFTYTWO_LOG_LEVEL": ("info", "warning", "error"),
    "FIFTYTWO_SIGN_IN_LIMIT": RATES,
    "FIFTYTWO_SIGN_UP_LIMIT": RATES,
    "FIFTYTWO_GUEST_LIMIT": RATES,
    "FIFTYTWO_SOLVER_LIMIT": RATES,
    "FIFTYTWO_LINK_LIMIT": RATES,
}


def describe():
    """The defaults, and what each of the values above changes."""
    source = Path("settings.py").read_text(encoding="utf-8")
    untried = set(re.findall(r'"(FIFTYTWO_[A-Z_]+)"', source)) - TRIED.keys()
    assert not untried, f"Add values of {untried} to TRIED."
    defaults = _read("")
    lines = [f"{name}={value}" for name, values in TRIED.items() for value in values]
    changes = {
        line: {key: value for key, value in _read(line).items() if value != defaults[key]}
        for line in lines
    }
    return {"": defaults} | changes


def breaks(then):
    for line, old in then.items():
        name = line or "With nothing set"
        try:
            new = _read(line)
        except SettingsError:
            yield f"{name} is refused"
            continue
        for key, value in old.items():
            if new.get(key) != value:
                yield f"{name}: {key} was {value!r}, and is {new.get(key)!r}"


def _read(line):
    """The settings under this one line, in a home folder that is then thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        home = str(Path(scratch).resolve())
        variables = dict([line.format(home=home).split("=", 1)] if line else [], HOME=home)
        with mock.patch.dict(os.environ, variables, clear=True):
            found = asdict(Settings.from_environment())
            found["kernel_cache"] = cache.folder.__wrapped__().parent
    del found["secret_key"]
    text = json.dumps(found, default=str).replace(home, "~")
    # macOS has other names for the same folders.
    text = text.replace("Library/Application Support", ".local/share")
    return json.loads(text.replace("Library/Caches", ".cache"))
