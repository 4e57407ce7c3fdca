"""Bringing the database up to this version's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from filelock import FileLock
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

import models
from models.database import db

_MIGRATION_LOCK = 52  # PostgreSQL advisory lock number


def migrate() -> None:
    """Migrate all or nothing, one process at a time. It is safe to fork afterwards."""
    try:
        with db.engine.connect() as connection, _exclusive(connection):
            command.upgrade(alembic_config(connection), "head")
            connection.commit()
    finally:
        db.engine.dispose()


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    folder = Path(models.__file__).parent / "migrations"
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@contextmanager
def _exclusive(connection: Connection) -> Iterator[None]:
    if connection.dialect.name != "sqlite":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield
        return
    with FileLock(f"{connection.engine.url.database}.migrate.lock"):
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # Altering a table drops and remakes it, which would cascade to its children.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield


def is_ready() -> bool:
    """Whether the database answers and has its tables."""
    try:
        db.session.execute(select(models.Account.pk).limit(1))
    except DBAPIError:
        return False
    return True
