"""Deals that were moved into a session from another time are found by an index."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_index(
        "ix_deal_strays",
        "deal",
        ["account_pk"],
        sqlite_where=sa.text("is_stray = 1"),
        postgresql_where=sa.text("is_stray"),
    )
