"""Alembic's entry point. The caller supplies the connection and owns the transaction."""

from typing import Literal

from alembic import context
from sqlalchemy import False_

from models.columns import UtcDateTime
from models.database import db


def render_item(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration names only plain types, and defaults that both databases take."""
    if kind == "server_default" and isinstance(getattr(item, "arg", None), False_):
        return "sa.false()"
    return "sa.DateTime()" if isinstance(item, UtcDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=db.metadata,
    render_as_batch=True,
    render_item=render_item,
)
context.run_migrations()
