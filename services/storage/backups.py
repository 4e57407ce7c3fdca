"""Backing up and restoring. A backup is one SQLite file, whichever database it came from."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, delete, func, insert, select
from sqlalchemy.exc import DatabaseError, OperationalError

from models import Account
from models.database import db
from services.errors import Conflict, Invalid
from services.storage import audit, files, migrating

_SQLITE_HEADER = b"SQLite format 3\0"
_WRITE_VERSION_AT, _WAL = 18, 2  # in that header
_ROWS_AT_A_TIME = 5000


def back_up(path: Path, *, only_if_sound: bool = False) -> int:
    """Write the books as they stand at one moment, and return how many deals that is."""
    live = files.existing_live_file()
    if not path.parent.is_dir():
        raise Invalid(f"There is no folder {path.parent} to put the backup in.")
    if live and path.resolve().parent == live.parent and path.name.startswith(live.name):
        raise Invalid("That is the live database. Choose another name for the backup.")
    if path.exists() and not _may_be_replaced(path):
        raise Conflict(f"{path} exists and is no backup, so it was left alone.")
    with files.replacing(path) as copy:
        if live:
            files.copy_sqlite(live, copy)
        else:
            _dump_postgresql(copy)
        if only_if_sound and (damage := _damage_in(copy)):
            raise Conflict(f"The copy of the books was not kept: {damage}. Run fiftytwo check.")
        with closing(sqlite3.connect(copy)) as made:
            [(deals,)] = made.execute("SELECT count(*) FROM deal WHERE deleted_at IS NULL")
    return int(deals)


def restore(path: Path, data_dir: Path, *, allow_wrong_totals: bool = False) -> Path | None:
    """Replace the books with a backup's. Returns where the former ones were kept, if any."""
    with _checked_copy(path, data_dir) as backup, backup.connect() as source:
        if not allow_wrong_totals and (wrong := next(audit.wrong_totals(source), None)):
            raise Invalid(
                f"{path} cannot be restored: a total does not equal its deals. {wrong} "
                "Nothing was changed. Add --recount to restore the deals and add them up afresh."
            )
        kept = _set_aside_if_unusable(data_dir)
        migrating.migrate()
        with db.engine.connect() as target:
            _lock_out_writers(target)
            if target.scalar(select(Account.pk).limit(1)):
                kept = files.safety_path(data_dir, "restore")
                back_up(kept)
            for table in reversed(db.metadata.sorted_tables):
                target.execute(delete(table))
            _copy_rows(source, target)
            target.commit()
        return kept


def is_backup(path: Path) -> bool:
    """Whether this file is a Fifty-Two backup. A database in WAL mode is live, so it is not."""
    if not _is_sqlite(path):
        return False
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as old:
            old.execute("SELECT version_num FROM alembic_version, play_session LIMIT 1")
    except sqlite3.Error:
        return False
    with path.open("rb") as file:
        return file.read(20)[_WRITE_VERSION_AT] != _WAL


def _may_be_replaced(path: Path) -> bool:
    return is_backup(path) or (path.is_file() and not path.stat().st_size)


def _damage_in(path: Path) -> str | None:
    engine = create_engine(URL.create("sqlite", database=str(path)))
    try:
        with engine.connect() as connection:
            return audit.damage(connection)
    except DatabaseError as error:
        return str(error.orig)
    finally:
        engine.dispose()


def _is_sqlite(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


@contextmanager
def _scratch_engine(folder: Path, start_from: Path | None = None) -> Iterator[Engine]:
    """A temporary SQLite database, empty or copied from `start_from`, and erased afterwards."""
    with files.scratch_file(folder) as path:
        if start_from:
            shutil.copyfile(start_from, path)
            # A data folder's own file has its latest deals in the log beside it.
            if (log := Path(f"{start_from}-wal")).exists():
                shutil.copyfile(log, f"{path}-wal")
        engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        try:
            yield engine
        finally:
            engine.dispose()


def _dump_postgresql(path: Path) -> None:
    with _scratch_engine(path.parent) as engine, db.engine.connect() as source:
        source.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ")
        revision = migrating.checked_revision(source)
        migrating.migrate(engine)
        with engine.begin() as target:
            if revision != migrating.checked_revision(target):
                raise Conflict(
                    "This database is empty or from an older version. Back it up with that version."
                )
            _copy_rows(source, target)
        files.copy_sqlite(Path(engine.url.database or ""), path)


@contextmanager
def _checked_copy(path: Path, data_dir: Path) -> Iterator[Engine]:
    if not path.exists():
        raise Invalid(f"There is no file {path}. Nothing was changed.")
    if not _is_sqlite(path):
        raise Invalid(f"{path} is not a Fifty-Two backup. Nothing was changed.")
    with _scratch_engine(data_dir, path) as engine:
        try:
            fault = _fault_in(engine)
        except DatabaseError as error:
            fault = str(error.orig)
        if fault:
            raise Invalid(f"{path} cannot be restored: {fault}. Nothing was changed.")
        yield engine


def _fault_in(engine: Engine) -> str | None:
    """Migrate a copy of a backup, and say what is wrong with it, if anything."""
    with engine.connect() as connection:
        if damage := audit.damage(connection):
            return damage
        if migrating.checked_revision(connection) is None:
            return "it is not a Fifty-Two backup"
    migrating.migrate(engine)
    return None


def _set_aside_if_unusable(data_dir: Path) -> Path | None:
    """Move the live file to `backups/` if it is damaged or from a newer version, and say where."""
    live = files.live_file()
    if live is None or not live.exists():
        return None
    try:
        with db.engine.connect() as connection:
            migrating.checked_revision(connection)
            if connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok":
                return None
    except OperationalError:
        raise  # locked or out of space, which says nothing against the file
    except (DatabaseError, Conflict):
        pass
    db.engine.dispose()
    kept = files.safety_path(data_dir, "restore")
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{live}{suffix}").exists():
            Path(f"{live}{suffix}").rename(f"{kept}{suffix}")
    return kept


def _lock_out_writers(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        names = ", ".join(table.name for table in db.metadata.sorted_tables)
        connection.exec_driver_sql("BEGIN")
        connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def _copy_rows(source: Connection, target: Connection) -> None:
    for table in db.metadata.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_A_TIME))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])
        if target.dialect.name == "postgresql" and "pk" in table.c:
            numbering = func.pg_get_serial_sequence(table.name, "pk")
            highest = func.greatest(func.max(table.c.pk), func.nextval(numbering))
            target.execute(select(func.setval(numbering, highest)))
