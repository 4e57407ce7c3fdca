"""Reviews and coaching."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "review",
        sa.Column(
            "playthrough_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("owed_since", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("par", sa.Integer(), nullable=True),
        sa.Column("coach_cards", sa.Integer(), nullable=True),
        sa.Column("findings", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["playthrough_pk"],
            ["playthrough.pk"],
            name=op.f("fk_review_playthrough_pk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("playthrough_pk", name=op.f("pk_review")),
    )
    with op.batch_alter_table("review", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_review_owed_since"), ["owed_since"], unique=False)

    with op.batch_alter_table("deal", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("coached", sa.Boolean(), server_default=sa.false(), nullable=False)
        )

    with op.batch_alter_table("playthrough", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("at_real_table", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(sa.Column("player_id", sa.String(length=36), nullable=True))
