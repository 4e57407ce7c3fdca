"""Settings, read once from the environment. docs/running.md lists them."""

import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, TypeVar

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

Value = TypeVar("Value")


class SettingsError(Exception):
    """A setting is unusable. The message is one line that says which, and why."""


class Rate(NamedTuple):
    most: int
    window: timedelta


HOUR = timedelta(hours=1)
_NAMES = (
    "DATA",
    "CACHE",
    "PROXIES",
    "SIGN_UPS",
    "LOG_LEVEL",
    "SIGN_IN_LIMIT",
    "SIGN_UP_LIMIT",
    "GUEST_LIMIT",
    "SOLVER_LIMIT",
    "LINK_LIMIT",
)
_WINDOWS = {
    "second": timedelta(seconds=1),
    "minute": timedelta(minutes=1),
    "hour": HOUR,
    "day": 24 * HOUR,
}


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = field(repr=False)
    # Used only if the database has no key yet.
    secret_key: str = field(repr=False, default_factory=lambda: secrets.token_hex(32))
    proxies: int = 0
    sign_ups_open: bool = True
    log_level: str = "WARNING"
    sign_in_limit: Rate = Rate(30, HOUR)
    sign_up_limit: Rate = Rate(300, HOUR)
    guest_limit: Rate = Rate(300, HOUR)
    solver_limit: Rate = Rate(6000, HOUR)
    link_limit: Rate = Rate(30, HOUR)

    @property
    def books(self) -> str:
        """Where they are, for a message."""
        url = make_url(self.database_url)
        return str(url.database) if url.drivername == "sqlite" else f"PostgreSQL's {url.database}"

    @classmethod
    def from_environment(
        cls, data_dir: Path | None = None, *, make_folder: bool = True
    ) -> "Settings":
        """Read the settings, and make the data folder on first use unless told not to."""
        chosen = (
            data_dir or os.environ.get("FIFTYTWO_DATA") or platformdirs.user_data_dir("fiftytwo")
        )
        _refuse_near_misses()
        folder = Path(chosen).expanduser().resolve()
        levels = {level: level.upper() for level in ("info", "warning", "error")}
        settings = cls(
            folder,
            _database_url(folder),
            proxies=_choice("FIFTYTWO_PROXIES", {str(n): n for n in range(5)}, cls.proxies),
            sign_ups_open=_choice(
                "FIFTYTWO_SIGN_UPS", {"open": True, "closed": False}, cls.sign_ups_open
            ),
            log_level=_choice("FIFTYTWO_LOG_LEVEL", levels, cls.log_level),
            sign_in_limit=_rate("FIFTYTWO_SIGN_IN_LIMIT", cls.sign_in_limit),
            sign_up_limit=_rate("FIFTYTWO_SIGN_UP_LIMIT", cls.sign_up_limit),
            guest_limit=_rate("FIFTYTWO_GUEST_LIMIT", cls.guest_limit),
            solver_limit=_rate("FIFTYTWO_SOLVER_LIMIT", cls.solver_limit),
            link_limit=_rate("FIFTYTWO_LINK_LIMIT", cls.link_limit),
        )
        try:
            if make_folder or folder.exists():
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise SettingsError(
                f"Cannot write to the data folder {folder}: {error.strerror}."
            ) from error
        return settings


def _refuse_near_misses() -> None:
    """FIFTYTWO_SIGNUPS=closed must not leave the door open in silence."""
    for name in os.environ:
        if name.startswith("FIFTYTWO_") and (short := name.removeprefix("FIFTYTWO_")) not in _NAMES:
            for meant in get_close_matches(short, _NAMES, n=1, cutoff=0.8):
                raise SettingsError(f"{name} is not a setting. Did you mean FIFTYTWO_{meant}?")


def _choice(name: str, choices: Mapping[str, Value], default: Value) -> Value:
    text = os.environ.get(name, "").strip().lower()
    if text and text not in choices:
        raise SettingsError(f"{name} is {text!r}, and must be one of: {', '.join(choices)}.")
    return choices.get(text, default)


def _rate(name: str, default: Rate) -> Rate:
    text = os.environ.get(name, "").strip().lower()
    if not text:
        return default
    found = re.fullmatch(rf"([1-9][0-9]{{0,7}})/({'|'.join(_WINDOWS)})", text)
    if not found:
        raise SettingsError(
            f"{name} is {text!r}, and must look like 30/minute, 300/hour or 1000/day."
        )
    return Rate(int(found[1]), _WINDOWS[found[2]])


def _database_url(folder: Path) -> str:
    text = os.environ.get("DATABASE_URL")
    if not text:
        return URL.create("sqlite", database=str(folder / "fiftytwo.db")).render_as_string()
    # What follows an @ in a password would be taken for the host, and shown in errors.
    # An @ in the options after the database's name is no password's.
    if re.match(r"[^/]*//[^:/]*:[^@]*@(?![^@?]*/[^@?]*\?\w+=).*@", text):
        raise SettingsError("DATABASE_URL has an @ in its password. Write that as %40.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in {"postgres", "postgresql"}:
        raise SettingsError("DATABASE_URL must look like postgresql://user:password@host/database.")
    return url.set(drivername="postgresql+psycopg").render_as_string(hide_password=False)
