"""The books."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "account",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("name_key", sa.String(), nullable=True),
        sa.Column("password_hash", sa.String(), nullable=True),
        sa.Column("tz", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_account")),
        sa.UniqueConstraint("id", name=op.f("uq_account_id")),
        sa.UniqueConstraint("name_key", name=op.f("uq_account_name_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "player",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "account_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("opening_cents", sa.BigInteger(), nullable=False),
        sa.Column("bankroll_since", sa.DateTime(), nullable=True),
        sa.Column(
            "bankroll_after_pk",
            sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
            nullable=False,
        ),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_pk"], ["account.pk"], name=op.f("fk_player_account_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_player")),
        sa.UniqueConstraint("account_pk", "id", name=op.f("uq_player_account_pk_id")),
    )
    op.create_table(
        "token",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "account_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_pk"], ["account.pk"], name=op.f("fk_token_account_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_token")),
        sa.UniqueConstraint("account_pk", "id", name=op.f("uq_token_account_pk_id")),
        sa.UniqueConstraint("digest", name=op.f("uq_token_digest")),
    )
    op.create_table(
        "game_totals",
        sa.Column(
            "player_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("bankroll_net_cents", sa.BigInteger(), nullable=False),
        sa.Column("total_deals", sa.Integer(), nullable=False),
        sa.Column("total_wins", sa.Integer(), nullable=False),
        sa.Column("total_cards", sa.Integer(), nullable=False),
        sa.Column("total_buy_in_cents", sa.BigInteger(), nullable=False),
        sa.Column("total_payout_cents", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_pk"], ["player.pk"], name=op.f("fk_game_totals_player_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_pk", "game", name=op.f("pk_game_totals")),
    )
    op.create_table(
        "play_session",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "account_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column(
            "player_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("offset_minutes", sa.Integer(), nullable=False),
        sa.Column("last_played_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("buy_in_cents", sa.BigInteger(), nullable=False),
        sa.Column("per_card_cents", sa.BigInteger(), nullable=False),
        sa.Column("win_payout_cents", sa.BigInteger(), nullable=True),
        sa.Column("total_deals", sa.Integer(), nullable=False),
        sa.Column("total_wins", sa.Integer(), nullable=False),
        sa.Column("total_cards", sa.Integer(), nullable=False),
        sa.Column("total_buy_in_cents", sa.BigInteger(), nullable=False),
        sa.Column("total_payout_cents", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_pk"],
            ["account.pk"],
            name=op.f("fk_play_session_account_pk"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_pk"], ["player.pk"], name=op.f("fk_play_session_player_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_play_session")),
        sa.UniqueConstraint("account_pk", "id", name=op.f("uq_play_session_account_pk_id")),
    )
    with op.batch_alter_table("play_session", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_play_session_account_pk_started_at"),
            ["account_pk", "started_at"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_play_session_player_pk_source_game_started_at"),
            ["player_pk", "source", "game", "started_at"],
            unique=False,
        )

    op.create_table(
        "deal",
        sa.Column("pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column(
            "account_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column(
            "session_pk", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("played_at", sa.DateTime(), nullable=False),
        sa.Column("offset_minutes", sa.Integer(), nullable=False),
        sa.Column("played_on", sa.Date(), nullable=False),
        sa.Column("date_only", sa.Boolean(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("cards", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("payout_cents", sa.BigInteger(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("deleted_at", sa.DateTime(), nullable=True),
        sa.Column("buy_in_cents", sa.BigInteger(), nullable=False),
        sa.Column("per_card_cents", sa.BigInteger(), nullable=False),
        sa.Column("win_payout_cents", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("buy_in_cents >= 0 AND payout_cents >= 0", name=op.f("ck_deal_money")),
        sa.ForeignKeyConstraint(
            ["account_pk"], ["account.pk"], name=op.f("fk_deal_account_pk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["session_pk"], ["play_session.pk"], name=op.f("fk_deal_session_pk"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_deal")),
        sa.UniqueConstraint("account_pk", "id", name=op.f("uq_deal_account_pk_id")),
    )
    with op.batch_alter_table("deal", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_deal_account_pk_played_at_pk"),
            ["account_pk", "played_at", "pk"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_deal_session_pk_played_at_pk"),
            ["session_pk", "played_at", "pk"],
            unique=False,
        )
