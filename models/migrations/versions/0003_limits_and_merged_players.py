"""Limits and merged players."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    with op.batch_alter_table("play_session", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("date_only", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(sa.Column("stop_loss_cents", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("goal_cents", sa.BigInteger(), nullable=True))

    with op.batch_alter_table("player", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column(
                "merged_into_pk",
                sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
                nullable=True,
            )
        )
