"""Rate limits, counted in the database so that they hold across workers and servers."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import case, delete, literal, update

from ledger import clock
from models import Allowance
from models.database import db, upsert
from services.errors import TooOften
from services.transactions import writing

Key = tuple[str, ...]


def spend(limits: Mapping[Key, int], window: timedelta, what: str) -> None:
    """Use one of each allowance, or refuse and use none."""
    now = clock.now()
    is_over = Allowance.resets_at <= now
    next_reset = literal(now + window, Allowance.resets_at.type)
    with writing():
        for key in sorted(limits):
            counting = (
                upsert(Allowance)
                .values(key=_stored(key), used=1, resets_at=now + window)
                .on_conflict_do_update(
                    index_elements=[Allowance.key],
                    set_={
                        "used": case((is_over, 1), else_=Allowance.used + 1),
                        "resets_at": case((is_over, next_reset), else_=Allowance.resets_at),
                    },
                )
            )
            used, resets_at = db.session.execute(
                counting.returning(Allowance.used, Allowance.resets_at)
            ).one()
            if used > limits[key]:
                seconds = int((resets_at - now).total_seconds())
                wait = f"{-(-seconds // 60)} minutes" if seconds > 60 else "a minute"
                raise TooOften(f"Too many {what}. Try again in {wait}.", retry_after=seconds)


def refund(limits: Mapping[Key, int]) -> None:
    with writing():
        for key in sorted(limits):
            counted = update(Allowance).where(Allowance.key == _stored(key), Allowance.used > 0)
            db.session.execute(counted.values(used=Allowance.used - 1))


def forget(subject: str) -> None:
    """Lift every limit whose key begins with this subject."""
    with writing():
        db.session.execute(delete(Allowance).where(Allowance.key.startswith(_stored((subject,)))))


def _stored(key: Key) -> str:
    """Keys hold addresses, and names that may be mistyped passwords."""
    return "".join(hashlib.sha256(part.encode()).hexdigest()[:24] for part in key)
