"""Settings, read once from the environment."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from filelock import FileLock
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError


class SettingsError(Exception):
    """A setting is unusable. The message is one line that says which, and why."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = field(repr=False)
    secret_key: str = field(repr=False)

    @classmethod
    def from_environment(cls, data_dir: Path | None = None) -> "Settings":
        """Read the settings, making the data folder and its secret key on first use."""
        chosen = (
            data_dir or os.environ.get("FIFTYTWO_DATA") or platformdirs.user_data_dir("fiftytwo")
        )
        folder = Path(chosen).expanduser().resolve()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            secret_key = _stored_secret_key(folder)
        except OSError as error:
            raise SettingsError(
                f"Cannot write to the data folder {folder}: {error.strerror}."
            ) from error
        return cls(folder, _database_url(folder), secret_key)


def _stored_secret_key(folder: Path) -> str:
    """One key for every worker and every restart, or sign-ins would come and go."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_hex(32))
        return path.read_text().strip()


def _database_url(folder: Path) -> str:
    text = os.environ.get("DATABASE_URL")
    if not text:
        return URL.create("sqlite", database=str(folder / "fiftytwo.db")).render_as_string()
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in {"postgres", "postgresql"}:
        raise SettingsError("DATABASE_URL must look like postgresql://user:password@host/database.")
    return url.set(drivername="postgresql+psycopg").render_as_string(hide_password=False)
