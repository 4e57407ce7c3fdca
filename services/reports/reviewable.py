"""Which deals have a review: the finished Klondike deals that were played move by move."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select

from models import Deal, Player, PlaySession, Playthrough
from models.database import db
from models.playthroughs import Status
from services.books import players
from services.owner import Owner
from solitaire.catalogue import KLONDIKE

_HAS_REVIEW = (Playthrough.game == KLONDIKE.key, Playthrough.status != Status.PLAYING)


def among(deals: Iterable[Deal]) -> dict[int, str]:
    """The id of each review, by its deal's key."""
    theirs = Playthrough.deal_pk.in_([deal.pk for deal in deals])
    found = db.session.execute(
        select(Playthrough.deal_pk, Playthrough.id).where(theirs, *_HAS_REVIEW)
    )
    return {deal_pk: review_id for deal_pk, review_id in found if deal_pk}


def latest(owner: Owner, player_id: str | None, limit: int = 3) -> Sequence[Deal]:
    """The latest deals that have a review, of one player or of all, newest first."""
    live = (Deal.deleted_at, PlaySession.deleted_at, Player.deleted_at)
    query = (
        select(Deal)
        .join_from(Playthrough, Playthrough.deal)
        .join(Deal.session)
        .join(PlaySession.player)
        .where(Playthrough.account_pk == owner.pk, *_HAS_REVIEW)
        .where(*(deleted_at.is_(None) for deleted_at in live))
    )
    if player_id:
        query = query.where(Player.pk == players.find(owner, player_id).pk)
    newest = query.order_by(Deal.played_at.desc(), Deal.pk.desc()).limit(limit)
    return db.session.scalars(newest).unique().all()
