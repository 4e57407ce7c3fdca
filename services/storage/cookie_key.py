"""The key that signs cookies. It is kept in the database, so that all servers share it."""

from sqlalchemy import select

import models
from models.database import db, upsert
from services.storage.transactions import writing


def agree_on(ours: str) -> str:
    """Return the stored key, storing `ours` if there is none. It is safe to fork afterwards."""
    stored = select(models.SharedSecret.value).filter_by(name="cookies")
    if db.session.scalar(stored) is None:
        with writing():
            db.session.execute(
                upsert(models.SharedSecret)
                .values(name="cookies", value=ours)
                .on_conflict_do_nothing()
            )
    key = db.session.scalars(stored).one()
    db.session.remove()
    db.engine.dispose()
    return key
