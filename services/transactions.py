"""The one way to write."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.orm import Session

from models import Account
from models.database import db
from services.errors import NotSignedIn
from services.owner import Owner

# SQLite's waiting writers sleep and poll, leaving the database idle, so a process's threads queue
# here first. It guards nothing: after a long wait a thread goes on, to wait for SQLite itself.
_sqlite_queue = threading.Lock()
_QUEUE_SECONDS = 2

_LOCK_ACCOUNT = select(Account.pk).filter_by(pk=bindparam("pk")).with_for_update()


@contextmanager
def writing(*owners: Owner) -> Iterator[None]:
    """Lock these accounts' books, then commit on success or roll back on any error.

    Totals are read, changed and written back, so two writers must never overlap.
    """
    session = db.session()
    session.expunge_all()  # whatever was read before the lock may be stale
    is_first_in_queue = False
    try:
        connection = session.connection()
        if connection.dialect.name == "sqlite":
            is_first_in_queue = _sqlite_queue.acquire(timeout=_QUEUE_SECONDS)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("BEGIN")
            for pk in sorted({owner.pk for owner in owners}):  # in one order, or two could deadlock
                if connection.execute(_LOCK_ACCOUNT, {"pk": pk}).first() is None:
                    raise NotSignedIn("This account no longer exists.")
        yield
        session.commit()
    except BaseException:
        session.rollback()
        raise
    finally:
        if is_first_in_queue:
            _sqlite_queue.release()


@contextmanager
def one_connection() -> Iterator[Connection]:
    """Keep `db.session` on one connection across commits, as temporary tables need."""
    db.session.remove()
    with db.engine.connect() as connection:
        session = Session(connection, expire_on_commit=False, join_transaction_mode="control_fully")
        db.session.registry.set(session)  # type: ignore[arg-type]  # Flask's own only adds binds
        try:
            yield connection
        finally:
            db.session.remove()
