"""Opening, editing, ending, deleting and restoring a session."""

from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import bindparam, case, update

from ledger import clock
from ledger.terms import Terms
from models import Deal, PlaySession, Sitting, Source
from models.database import db
from services.books import games, parties, placement, players, sessions, sittings, terms, totals
from services.errors import Code, Conflict, Invalid
from services.owner import Owner
from services.storage.transactions import writing
from solitaire.catalogue import GAMES


class SessionFields(terms.GivenTerms, total=False):
    player_id: str
    name: str


class NewSession(SessionFields, total=False):
    id: str
    started_at: datetime
    sitting_id: str


class SessionChanges(SessionFields, total=False):
    ended: bool
    reprice: bool  # also apply the rules and stakes to the deals already booked
    is_for_joiners: bool  # and to its sitting, if no one else is in that


def create(owner: Owner, new: NewSession) -> tuple[PlaySession, bool]:
    """Open a session, and say whether it is new: a repeated id changes nothing.

    It is in the sitting that is named, or else with others who play at the same prices.
    """
    with writing(owner):
        if "id" in new and (existing := sessions.stored(owner, new["id"])):
            return existing, False
        return open_one(owner, new), True


def open_one(owner: Owner, new: NewSession) -> PlaySession:
    """Open a session within the caller's transaction."""
    sitting = sittings.find(owner, new["sitting_id"]) if "sitting_id" in new else None
    asked = _terms_in(sitting, new) if sitting else terms.asked_for(new)
    session = placement.session_for(
        players.find(owner, new.get("player_id")),
        Source.REAL,
        GAMES[asked.game],
        clock.localize(new.get("started_at"), owner.tz),
        name=new.get("name", ""),
        sitting=sitting,
        new_session=asked,
    )
    session.id = new.get("id", session.id)
    if sitting:
        sitting.is_private &= {each.player for each in sittings.members(sitting)} == {
            session.player
        }
    return session


def _terms_in(sitting: Sitting, new: NewSession) -> Terms:
    """The terms of a session that is asked for in this sitting, if it can be had."""
    if (new.get("game", sitting.game), Source.REAL) != (sitting.game, sitting.source):
        raise Invalid("That sitting is for another game, or is played online.", "sitting_id")
    place = parties.place_for(sitting.pk)
    if parties.is_over(place.party) or place.has_left if place else sitting.ended_at:
        raise Conflict("This sitting is over. Start a new one.", code=Code.SITTING_OVER)
    asked = terms.asked_for(new, sitting.terms)
    if asked != sitting.terms:
        _require_own_terms(sitting)
    sitting.ended_at = None  # friends play on after this account's last session has ended
    return asked


def edit(owner: Owner, session_id: str, changes: SessionChanges) -> PlaySession:
    """Change a session. New rules and stakes apply only to later deals, unless `reprice` is set."""
    return edit_as_found(owner, session_id, lambda _session: changes)


def edit_as_found(
    owner: Owner, session_id: str, decide: Callable[[PlaySession], SessionChanges]
) -> PlaySession:
    """Edit a session with changes that depend on it. `decide` sees it under the write lock."""
    with writing(owner):
        session = sessions.find(owner, session_id)
        changes = decide(session)
        if changes.get("game", session.game) != session.game:
            raise Conflict("A session keeps its game. Start a new session for another.", "game")
        _require_own_say(session, changes)
        session.name = changes.get("name", session.name)
        session.terms = terms.changed(session.terms, changes)
        if changes.get("is_for_joiners") and len(sittings.members(session.sitting)) == 1:
            session.sitting.name, session.sitting.terms = session.name, session.terms
        if "ended" in changes:
            session.ended_at = (session.ended_at or clock.now()) if changes["ended"] else None
        if "player_id" in changes:
            former, session.player = session.player, players.find(owner, changes["player_id"])
            if former is not session.player:
                parties.require_unrefereed(session)
                totals.require_finished(Deal.session_pk == session.pk)
                totals.recount_player(former)
                totals.recount_player(session.player)
        if changes.get("reprice"):
            _reprice(session)
        sittings.follow_sessions(session.sitting)
        return session


def _require_own_say(session: PlaySession, changes: SessionChanges) -> None:
    """Refuse what is the host's to decide, once other accounts are in the sitting."""
    if changes.get("reprice") or terms.changed(session.terms, changes) != session.terms:
        _require_own_terms(session.sitting)
    if changes.get("reprice"):
        parties.require_unrefereed(session)
        place = parties.place_for(session.sitting_pk)
        if place and place.has_left and not parties.is_over(place.party):
            message = "You can still go back to that sitting, so its deals keep their prices."
            raise Conflict(message, code=Code.SITTING_SHARED)
    if changes.get("ended") is False and (member := parties.member_for(session.sitting_pk)):
        parties.require_going_on(member.party)


def _require_own_terms(sitting: Sitting) -> None:
    if parties.spans_accounts(sitting):
        message = "This is shared with friends, so its host sets the terms for everyone."
        raise Conflict(message, code=Code.SITTING_SHARED)


def end_latest(
    owner: Owner,
    player_id: str,
    game_key: str | None,
    at: datetime | None,
    guest_id: str | None = None,
) -> PlaySession | None:
    """End the real-card session that the player was in at that time, and return it.

    It is found by time because a phone that was offline never learned its id.
    """
    at = clock.localize(at, owner.tz)
    with writing(owner):
        player, game = players.find(owner, player_id), games.game_named(game_key)
        playing = placement.Nearby(owner.pk, Source.REAL, game, at).going_on(guest_id)
        session = next((each for each in playing if each.player is player), None)
        if session is None and guest_id is None:
            session = sessions.latest(player, Source.REAL, game, at)
        sittings.end_at([session] if session else [], at)
        return session


def delete(owner: Owner, session_id: str) -> PlaySession:
    with writing(owner):
        session = sessions.find(owner, session_id, deleted_too=True)
        if session.deleted_at is None:
            parties.require_unrefereed(session)
            totals.require_finished(Deal.session_pk == session.pk)
            _mark_deleted(session, datetime.now(UTC))
        return session


def restore(owner: Owner, session_id: str) -> PlaySession:
    with writing(owner):
        session = sessions.find(owner, session_id, deleted_too=True)
        if session.deleted_at is not None:
            _mark_deleted(session, None)
        return session


def _mark_deleted(session: PlaySession, moment: datetime | None) -> None:
    # Deals share their session's exact mark, so those deleted earlier stay deleted on restore.
    its_deals = update(Deal).filter_by(session_pk=session.pk, deleted_at=session.deleted_at)
    db.session.execute(its_deals.values(deleted_at=moment))
    session.deleted_at = moment
    _recount(session)
    sittings.follow_sessions(session.sitting)


def _reprice(session: PlaySession) -> None:
    totals.require_finished(Deal.session_pk == session.pk)
    by_cards = Deal.cards * bindparam("per_card", session.per_card_cents, Deal.payout_cents.type)
    fixed = session.win_payout_cents
    db.session.execute(
        update(Deal)
        .filter_by(session_pk=session.pk)
        .values(
            # An online deal was refereed under its rules, so they are a fact and not a label.
            rules=case((Deal.source == Source.REAL, session.rules), else_=Deal.rules),
            buy_in_cents=session.buy_in_cents,
            per_card_cents=session.per_card_cents,
            win_payout_cents=fixed,
            payout_cents=by_cards if fixed is None else case((Deal.won, fixed), else_=by_cards),
        )
    )
    _recount(session)


def _recount(session: PlaySession) -> None:
    totals.recount_sessions(PlaySession.pk == session.pk)
    db.session.refresh(session)
    totals.recount_player(session.player)
