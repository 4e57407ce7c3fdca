"""An account's answers to the lessons."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "lesson_answer",
        sa.Column(
            "account_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("problem", sa.String(), nullable=False),
        sa.Column("is_solved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_pk"],
            ["account.pk"],
            name=op.f("fk_lesson_answer_account_pk"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_pk", "lesson", "problem", name=op.f("pk_lesson_answer")),
    )
