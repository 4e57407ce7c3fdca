"""Bringing a database up to this version's schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import DBAPIError

import models
from models.database import db
from services.errors import Conflict
from services.storage import files

_MIGRATION_LOCK = 52  # PostgreSQL advisory lock number
_OLDEST_SQLITE = (3, 35)  # for RETURNING and DROP COLUMN


def migrate(engine: Engine | None = None) -> None:
    """Migrate the database, all or nothing and one process at a time. It is safe to fork after."""
    engine = engine or db.engine
    if engine.dialect.name == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Conflict(
            f"Fifty-Two needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this "
            f"Python has {sqlite3.sqlite_version}. Install a Python with a newer one."
        )
    if engine.dialect.name == "sqlite" and engine.url.database:
        files.create_privately(Path(engine.url.database))
    try:
        with engine.connect() as connection, _one_at_a_time(connection):
            revision = checked_revision(connection)
            if connection.dialect.name == "sqlite":
                _prepare_sqlite(connection, revision)
            command.upgrade(_config(connection), "head")
            connection.commit()
    finally:
        engine.dispose()


def checked_revision(connection: Connection) -> str | None:
    """The schema's version, or None for an empty database. A newer one than ours is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in _revisions():
        raise Conflict(
            f"This database is from a newer version of Fifty-Two (schema {revision}). "
            "It has not been changed. Upgrade Fifty-Two to open it."
        )
    return revision


def is_up_to_date(connection: Connection) -> bool:
    return checked_revision(connection) == _revisions()[0]


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    folder = Path(models.__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def _revisions() -> list[str]:
    """The id of every migration, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


@contextmanager
def _one_at_a_time(connection: Connection) -> Iterator[None]:
    if connection.dialect.name == "sqlite":
        with FileLock(f"{connection.engine.url.database}.migrate.lock", mode=0o600):
            yield
    else:
        connection.exec_driver_sql("BEGIN")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield


def _prepare_sqlite(connection: Connection, revision: str | None) -> None:
    path = Path(connection.engine.url.database or "")
    files.clear_abandoned(path.parent)
    files.clear_abandoned(path.parent / files.SAFETY_FOLDER)
    if revision not in (None, _revisions()[0]):
        with files.replacing(files.safety_path(path.parent, "upgrade")) as copy:
            files.copy_sqlite(path, copy)
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    # Altering a table drops and remakes it, which would cascade to its children.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def is_ready() -> bool:
    """Whether the database answers and has its tables."""
    try:
        db.session.execute(select(models.Account.pk).limit(1))
    except DBAPIError:
        return False
    return True
