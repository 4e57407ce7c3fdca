"""Playthroughs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "playthrough",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "account_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("deal_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=True),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("deck", sa.String(), nullable=False),
        sa.Column("log", sa.String(), nullable=False),
        sa.Column("position", sa.String(), nullable=False),
        sa.Column("undo_floor", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_pk"],
            ["account.pk"],
            name=op.f("fk_playthrough_account_pk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["deal_pk"], ["deal.pk"], name=op.f("fk_playthrough_deal_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_playthrough")),
        sa.UniqueConstraint("account_pk", "id", name=op.f("uq_playthrough_account_pk_id")),
        sa.UniqueConstraint("deal_pk", name=op.f("uq_playthrough_deal_pk")),
    )
    with op.batch_alter_table("playthrough", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_playthrough_account_pk_status"), ["account_pk", "status"], unique=False
        )

    with op.batch_alter_table("deal", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("in_play", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
