"""Making one request happen in the middle of another, at every point where it could."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import event

from models.database import db


def at_each_query(app, prepare):
    """The statuses of a request that is interrupted before its first query, its second, and so on.

    `prepare` returns the request and the interruption, afresh each time.
    """
    with app.app_context():
        engine = db.engine
    statuses = []
    while status := _interrupted(engine, len(statuses), *prepare()):
        statuses.append(status)
    return statuses


def _interrupted(engine, queries, request, interruption):
    is_writing = False

    def before(_connection, _cursor, statement, *_):
        nonlocal queries, is_writing
        is_writing |= statement.startswith("BEGIN")  # from here on, the other would wait
        if not is_writing:
            queries -= 1
            if queries == -1:
                with ThreadPoolExecutor() as elsewhere:
                    elsewhere.submit(interruption).result()

    event.listen(engine, "before_cursor_execute", before)
    try:
        status = request().status_code
    finally:
        event.remove(engine, "before_cursor_execute", before)
    return status if queries < 0 else None
