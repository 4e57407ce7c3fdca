"""Finding a deal, and logging one that was played with real cards."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from sqlalchemy import bindparam, select

from ledger import clock
from models import Deal, PlaySession, Source
from models.columns import new_id
from models.database import db
from services.books import games, parties, placement, players, results, sessions, sittings, totals
from services.errors import Invalid, NotFound
from services.owner import Owner
from services.storage.transactions import writing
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
    sitting_id: str
    joins_sitting: bool
    guest_id: str


class Booking(NamedTuple):
    """A deal just written or read, with the session whose totals it is in."""

    deal: Deal
    session: PlaySession
    is_new: bool = False


def stored(owner: Owner, deal_id: str) -> Deal | None:
    """The deal with this id, even if its player has been removed."""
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
    """Book a deal in the session or sitting named, or else in the player's session at that time.

    A repeated id changes nothing, so a request can always be sent again.
    """
    with writing(owner):
        if "id" in entry and (existing := stored(owner, entry["id"])):
            return Booking(existing, existing.session)
        played = clock.localize(entry.get("played_at"), owner.tz)
        session = _session_of_entry(owner, entry, played)
        parties.require_unrefereed(session)
        game, prices = GAMES[session.game], parties.terms_at(session, played)
        cards, won = games.settle(
            game, entry.get("cards"), entry.get("tops"), entry.get("won"), prices.rules
        )
        deal = new_deal(session, entry.get("id"), Source.REAL, played)
        deal.rules, deal.stakes = prices.rules, prices.stakes
        deal.note, deal.extra = entry.get("note", ""), games.checked_extra(game, entry.get("extra"))
        deal.score(cards, won=won)
        totals.enter(deal)
        if "played_at" in entry:
            results.amend_if_late(deal, deal.played_at)
        return Booking(deal, session, is_new=True)


def session_for(
    owner: Owner,
    where: DealChanges,
    source: Source,
    game: str | None,
    played: datetime,
    rules: str | None = None,
) -> PlaySession:
    """The session that `where` names, or else its player's at that time, opened if need be."""
    if "session_id" not in where:
        player = players.find(owner, where.get("player_id"))
        return placement.session_for(player, source, games.game_named(game), played, rules=rules)
    session = sessions.find(owner, where["session_id"])
    if game not in (None, session.game):
        raise Invalid(
            f"That session is for {GAMES[session.game].name}, not this game.", "session_id"
        )
    if "player_id" in where and players.find(owner, where["player_id"]) is not session.player:
        raise Invalid(f"That session is {session.player.name}'s, not this player's.", "session_id")
    return session


def _session_of_entry(owner: Owner, entry: DealEntry, played: datetime) -> PlaySession:
    sitting = sittings.find(owner, entry["sitting_id"]) if "sitting_id" in entry else None
    if sitting and entry.get("game", sitting.game) != sitting.game:
        name = GAMES[sitting.game].name
        raise Invalid(f"That sitting is for {name}, not this game.", "sitting_id")
    if "session_id" in entry:
        session = session_for(owner, entry, Source.REAL, entry.get("game"), played)
        if sitting and session.sitting is not sitting:
            raise Invalid("That session is in another sitting.", "session_id")
        return session
    player, game = players.find(owner, entry.get("player_id")), games.game_named(entry.get("game"))
    asked = {"joins_sitting": entry.get("joins_sitting", False), "guest_id": entry.get("guest_id")}
    return placement.session_for(player, Source.REAL, game, played, sitting=sitting, **asked)
