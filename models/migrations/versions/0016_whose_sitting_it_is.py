"""A sitting keeps when its account joined friends in it, and whether another account opened it."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("sitting", sa.Column("shared_at", sa.DateTime()))
    op.add_column(
        "sitting", sa.Column("is_a_visit", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    # Each visitor's copy was made after the sitting that it copies.
    op.execute(
        """
        UPDATE sitting SET shared_at = own.joined_at, is_a_visit = EXISTS (
            SELECT 1 FROM party_member AS other
            WHERE other.party_pk = own.party_pk AND other.sitting_pk < own.sitting_pk
        )
        FROM party_member AS own WHERE own.sitting_pk = sitting.pk
        """
    )
    op.drop_column("party_member", "joined_at")
