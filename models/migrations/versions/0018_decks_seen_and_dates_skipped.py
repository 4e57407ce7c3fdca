"""A daily attempt keeps whether its deck was known, and an account the dates that it skipped."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column(
        "account", sa.Column("skipped_days", sa.String(), server_default="", nullable=False)
    )
    op.add_column(
        "daily_attempt",
        sa.Column("seen_before", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.drop_index("ix_daily_attempt_results", "daily_attempt")
    op.create_index(
        "ix_daily_attempt_results",
        "daily_attempt",
        ["player_pk", "day", "cards", "coached", "seen_before"],
    )
