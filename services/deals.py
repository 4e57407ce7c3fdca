"""Booking a real-card deal, and mending the books afterwards."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple, TypedDict

from sqlalchemy import bindparam, select

from ledger import clock
from models import Deal, Player, PlaySession, Source
from models.columns import new_id
from models.database import db
from services import books, games, players, sessions
from services.errors import Conflict, Invalid, NotFound
from services.owner import Owner
from services.transactions import writing
from solitaire.catalogue import GAMES

_BY_ID = select(Deal).filter_by(account_pk=bindparam("account"), id=bindparam("id"))


class DealChanges(TypedDict, total=False):
    cards: int
    tops: dict[str, str | None]
    won: bool
    played_at: datetime
    date_only: bool  # with played_at: only its day is known
    note: str
    extra: int | None
    session_id: str
    player_id: str


class DealEntry(DealChanges, total=False):
    id: str
    game: str


class Booking(NamedTuple):
    deal: Deal
    session: PlaySession
    is_new: bool = False


def stored(owner: Owner, deal_id: str) -> Deal | None:
    return db.session.scalar(_BY_ID, {"account": owner.pk, "id": deal_id})


def find(owner: Owner, deal_id: str) -> Deal:
    """The deal, deleted or not."""
    deal = stored(owner, deal_id)
    if deal is None or deal.session.player.deleted_at:
        raise NotFound("There is no such deal.")
    return deal


def new_deal(session: PlaySession, deal_id: str | None, source: Source, played: datetime) -> Deal:
    """A deal on its session's terms, not yet scored or booked."""
    return Deal(
        account_pk=session.account_pk,
        session=session,
        id=deal_id or new_id(),
        played=played,
        source=source,
        game=session.game,
        rules=session.rules,
        stakes=session.stakes,
    )


def record(owner: Owner, entry: DealEntry) -> Booking:
    """Book a deal in the session named, or else in the player's session at that time.

    A repeated id changes nothing, so a request can always be sent again.
    """
    with writing(owner):
        if "id" in entry and (existing := stored(owner, entry["id"])):
            return Booking(existing, existing.session)
        played = clock.localize(entry.get("played_at"), owner.tz)
        session = session_for(owner, entry, Source.REAL, entry.get("game"), played)
        game = GAMES[session.game]
        cards, won = games.settle(
            game, entry.get("cards"), entry.get("tops"), entry.get("won"), session.rules
        )
        deal = new_deal(session, entry.get("id"), Source.REAL, played)
        deal.note, deal.extra = entry.get("note", ""), games.checked_extra(game, entry.get("extra"))
        deal.score(cards, won=won)
        books.enter(deal)
        return Booking(deal, session, is_new=True)


def correct(owner: Owner, deal_id: str, changes: DealChanges) -> Booking:
    """Change a deal. One dated to another sitting joins that session. It keeps its stakes."""
    with writing(owner):
        deal = find(owner, deal_id)
        if deal.deleted_at:
            raise Conflict("This deal is deleted. Restore it before changing it.")
        with books.amending(deal):
            if changes.keys() & {"cards", "tops", "won"}:
                _rescore(deal, changes)
            redated = "played_at" in changes and _redate(deal, changes, owner.tz)
            deal.note = changes.get("note", deal.note)
            if "extra" in changes:
                deal.extra = games.checked_extra(GAMES[deal.game], changes["extra"])
            player_id = changes.get("player_id", deal.player_id)
            if "session_id" in changes:
                books.require_finished(Deal.pk == deal.pk)
                deal.session = session_for(
                    owner, changes, Source(deal.source), deal.game, deal.played
                )
            elif redated or player_id != deal.player_id:
                books.require_finished(Deal.pk == deal.pk)
                deal.session = _session_of_its_time(deal, players.find(owner, player_id))
        return Booking(deal, deal.session)


def delete(owner: Owner, deal_id: str) -> Booking:
    with writing(owner):
        deal = find(owner, deal_id)
        books.require_finished(Deal.pk == deal.pk)
        with books.amending(deal):
            deal.deleted_at = deal.deleted_at or datetime.now(UTC)
        return Booking(deal, deal.session)


def restore(owner: Owner, deal_id: str) -> Booking:
    """Bring a deal back, and its session too if that was deleted."""
    with writing(owner):
        deal = find(owner, deal_id)
        with books.amending(deal):
            deal.deleted_at = deal.session.deleted_at = None
        return Booking(deal, deal.session)


def _redate(deal: Deal, changes: DealChanges, zone: str) -> bool:
    """Set the deal's time, and say whether that takes it to another sitting."""
    was, had_no_time = deal.played, deal.date_only
    deal.played = clock.localize(changes["played_at"], zone)
    deal.date_only = changes.get("date_only", False)
    if had_no_time or deal.date_only:
        return deal.played.date() != was.date()
    return abs(deal.played - was) > sessions.LONG_BREAK


def _session_of_its_time(deal: Deal, player: Player) -> PlaySession:
    source, game, own = Source(deal.source), GAMES[deal.game], deal.session
    if deal.date_only:
        found = _session_of_its_day(deal, player)
    else:
        found = sessions.current(player, source, game, deal.played)
    if found:
        return found
    # The deal is out of the totals just now. A session's only deal takes the session along.
    if own.player is player and not own.total_deals:
        session = own
        if own.ended_at:
            own.ended_at = deal.played_at
    elif deal.date_only:
        session = sessions.add(player, source, game, deal.rules, deal.stakes, deal.played)
        session.ended_at = deal.played_at
    else:
        session = sessions.current_or_new(player, source, game, deal.played)
    session.date_only = deal.date_only
    return session


def _session_of_its_day(deal: Deal, player: Player) -> PlaySession | None:
    midnight = deal.played.replace(hour=0, minute=0, second=0)
    that_day = (
        select(PlaySession)
        .filter_by(player_pk=player.pk, source=deal.source, game=deal.game, deleted_at=None)
        .where(PlaySession.started_at >= midnight)
        .where(PlaySession.started_at < midnight + timedelta(days=1))
        .order_by(PlaySession.date_only.desc(), PlaySession.pk.desc())
    )
    return db.session.scalars(that_day.limit(1)).unique().first()


def _rescore(deal: Deal, changes: DealChanges) -> None:
    cards = changes.get("cards", None if "tops" in changes else deal.cards)
    won = changes.get("won", deal.won if cards == deal.cards else None)
    cards, won = games.settle(GAMES[deal.game], cards, changes.get("tops"), won, deal.rules)
    if deal.source == Source.ONLINE and (cards, won) != (deal.cards, deal.won):
        raise Conflict("An online deal's count comes from its moves and cannot be edited.", "cards")
    deal.score(cards, won=won)


def session_for(
    owner: Owner,
    where: DealChanges,
    source: Source,
    game: str | None,
    played: datetime,
    rules: str | None = None,
) -> PlaySession:
    if "session_id" not in where:
        player = players.find(owner, where.get("player_id"))
        return sessions.current_or_new(player, source, games.game_named(game), played, rules)
    session = sessions.find(owner, where["session_id"])
    if game not in (None, session.game):
        raise Invalid(
            f"That session is for {GAMES[session.game].name}, not this game.", "session_id"
        )
    if "player_id" in where and players.find(owner, where["player_id"]) is not session.player:
        raise Invalid(f"That session is {session.player.name}'s, not this player's.", "session_id")
    return session
