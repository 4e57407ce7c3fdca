"""A shared sitting that has ended keeps its result. Each gets the figures that it showed."""

from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

KEY = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
LAPSES_AFTER = timedelta(hours=4)

PARTIES = sa.text(
    """
    SELECT party.pk, party.invited_at, party.ended_at, party.club_pk,
        (SELECT count(*) FROM party_member WHERE party_pk = party.pk) AS accounts,
        (SELECT max(last_played_at) FROM play_session JOIN party_member USING (sitting_pk)
            WHERE party_pk = party.pk AND NOT has_left) AS last_played_at
    FROM party
    """
).columns(invited_at=sa.DateTime, ended_at=sa.DateTime, last_played_at=sa.DateTime)
DEALS = sa.text(
    """
    SELECT session.player_pk, session.source, session.game, session.pk AS session_pk, has_left,
        deal.pk, deal.played_at, cards, won, coached, deal.buy_in_cents, deal.per_card_cents,
        deal.win_payout_cents, payout_cents, in_play
    FROM party_member JOIN play_session AS session USING (sitting_pk)
    LEFT JOIN deal ON deal.session_pk = session.pk AND deal.deleted_at IS NULL
    WHERE party_pk = :party AND session.deleted_at IS NULL
    ORDER BY session.player_pk, has_left, session.source, deal.played_at, deal.pk
    """
).columns(
    played_at=sa.DateTime, **dict.fromkeys(("has_left", "won", "coached", "in_play"), sa.Boolean)
)


def upgrade() -> None:
    op.add_column("party", sa.Column("recounted_at", sa.DateTime()))
    for name in ("has_result", "has_two_members"):
        op.add_column(
            "party", sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    going_on = sa.text("ended_at IS NULL")
    op.create_index(
        "ix_party_going_on",
        "party",
        ["invited_at"],
        sqlite_where=going_on,
        postgresql_where=going_on,
    )
    table = op.create_table(
        "result_row",
        sa.Column("pk", KEY, nullable=False),
        sa.Column("party_pk", KEY, nullable=False),
        sa.Column("player_pk", KEY, nullable=True),
        sa.Column("seat", KEY, nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("for_club_only", sa.Boolean(), nullable=False),
        sa.Column("counted", sa.JSON(), nullable=False),
        sa.Column("total_deals", sa.Integer(), nullable=False),
        sa.Column("total_wins", sa.Integer(), nullable=False),
        sa.Column("total_cards", sa.Integer(), nullable=False),
        sa.Column("total_buy_in_cents", sa.BigInteger(), nullable=False),
        sa.Column("total_payout_cents", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["party_pk"], ["party.pk"], name=op.f("fk_result_row_party_pk"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_pk"], ["player.pk"], name=op.f("fk_result_row_player_pk"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("pk", name=op.f("pk_result_row")),
    )
    op.create_index("ix_result_row_party_pk", "result_row", ["party_pk"])
    op.create_index("ix_result_row_player_pk", "result_row", ["player_pk"])
    connection, now = op.get_bind(), datetime.now(UTC).replace(tzinfo=None)
    for party in connection.execute(PARTIES).all():
        lapses_at = max(party.invited_at, party.last_played_at or party.invited_at) + LAPSES_AFTER
        ended_at = party.ended_at or (lapses_at if lapses_at <= now else None)
        rows = _rows(party.pk, connection.execute(DEALS, {"party": party.pk}).all())
        # What counted for a club goes on counting, even if one account played it alone.
        has_result = bool(ended_at and (party.accounts > 1 or party.club_pk))
        op.bulk_insert(table, [row for row in rows if has_result or row["for_club_only"]])
        if ended_at:
            ending = sa.text(
                "UPDATE party SET ended_at = :at, has_result = :has_result, "
                "has_two_members = club_pk IS NOT NULL WHERE pk = :pk"
            ).bindparams(sa.bindparam("at", type_=sa.DateTime))
            connection.execute(ending, {"at": ended_at, "has_result": has_result, "pk": party.pk})


def _rows(party_pk: int, found: Any) -> list[dict[str, Any]]:
    rows = []
    for (player_pk, has_left, source, game), same in groupby(
        found, lambda each: (each.player_pk, each.has_left, each.source, each.game)
    ):
        deals = [each for each in same if each.pk]
        rows.append(
            {
                "party_pk": party_pk,
                "player_pk": player_pk,
                "seat": min(each.session_pk for each in found if each.player_pk == player_pk),
                "source": source,
                "game": game,
                "for_club_only": has_left,
                "counted": [
                    [deal.pk, deal.played_at.replace(tzinfo=UTC).isoformat(), *deal[7:], False]
                    for deal in deals
                ],
                "total_deals": len(deals),
                "total_wins": sum(deal.won for deal in deals),
                "total_cards": sum(deal.cards for deal in deals),
                "total_buy_in_cents": sum(deal.buy_in_cents for deal in deals),
                "total_payout_cents": sum(deal.payout_cents for deal in deals),
            }
        )
    return rows
