"""A playthrough, and a challenge made from it, keep whether the player's device dealt it."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for table, name in (("playthrough", "on_device"), ("challenge", "was_on_device")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
