"""Making one session or sitting of each that is on both sides of a merge."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import delete, exists, select, update

from models import Deal, PartyMember, PlaySession, Sitting
from models.database import db
from services.books import parties, sittings, totals
from services.owner import Owner
from services.storage.batches import in_batches

_BULK = {"synchronize_session": False}


def join(pairs: Collection[tuple[int, int]]) -> None:
    """Tidy up the sessions that shared an id or a deal, once their duplicate deals are gone.

    Each pair is the key of the session that remains, and the other's.
    """
    keys = {pk for pair in pairs for pk in pair}
    queries = (select(PlaySession).where(PlaySession.pk.in_(some)) for some in in_batches(keys))
    loaded = {each.pk: each for query in queries for each in db.session.scalars(query).unique()}
    their_sittings = {session.sitting_pk for session in loaded.values()}
    spare = {other_pk for _own_pk, other_pk in pairs}
    for own, other in ((loaded[own_pk], loaded[other_pk]) for own_pk, other_pk in sorted(pairs)):
        if own.deleted_at:
            spare.add(own.pk)
        elif _are_one(own, other):
            if parties.place_for(other.sitting_pk) and not parties.place_for(own.sitting_pk):
                # An import's copy gives way to the one that is shared with friends.
                own.sitting, own.terms, own.ended_at = other.sitting, other.terms, other.ended_at
            own.name = own.name or other.name
            own.sitting.guest_id = other.sitting.guest_id or own.sitting.guest_id
            moved = update(Deal).filter_by(session_pk=other.pk).values(session_pk=own.pk)
            db.session.execute(moved, execution_options=_BULK)
    _erase_if_empty(PlaySession, spare, Deal.session_pk)
    _erase_if_empty(Sitting, their_sittings, PlaySession.sitting_pk)
    for some in in_batches(keys):
        totals.recount_sessions(PlaySession.pk.in_(some))
    db.session.flush()
    db.session.expire_all()


def join_sittings(same_id: Iterable[tuple[int, int]]) -> None:
    """Join the copies that an export made of a sitting, unless someone would sit there twice.

    One that is shared with friends is never added to in this way.
    """
    for pair in same_id:
        own, guests = (db.session.get_one(Sitting, pk) for pk in pair)
        own.guest_id = guests.guest_id
        seated = {session.player_pk for session in sittings.members(own)}
        if (
            (own.game, own.source) == (guests.game, guests.source)
            and not any(map(parties.place_for, pair))
            and seated.isdisjoint(session.player_pk for session in sittings.members(guests))
        ):
            _absorb(own, guests)


def join_shared_sittings(owner: Owner, guest: Owner) -> None:
    """Join the two copies of each shared sitting that both are in. One that has left stays out."""
    own_places = {place.party_pk: place for place in _places(owner)}
    for theirs in _places(guest):
        if own := own_places.get(theirs.party_pk):
            copy, guests = own.sitting, theirs.sitting
            kept, spare = sorted((own, theirs), key=lambda each: each.pk)  # the nearer to host
            db.session.delete(spare)
            db.session.flush()
            kept.sitting = copy
            _absorb(copy, guests)


def _are_one(own: PlaySession, other: PlaySession) -> bool:
    """Whether two sessions are one: by id, or, as from two imports, by start and prices."""
    is_same_kind = (own.player_pk, own.game, own.source) == (
        other.player_pk,
        other.game,
        other.source,
    )
    is_alike = own.started_at == other.started_at and own.terms.prices_like(other.terms)
    return is_same_kind and not other.deleted_at and (is_alike or own.id == other.id)


def _absorb(own: Sitting, guests: Sitting) -> None:
    own.guest_id = guests.guest_id
    db.session.execute(
        update(PlaySession).filter_by(sitting_pk=guests.pk).values(sitting_pk=own.pk)
    )
    db.session.delete(guests)
    db.session.flush()
    db.session.expire_all()
    sittings.follow_sessions(own)


def _places(owner: Owner) -> Sequence[PartyMember]:
    own = PartyMember.sitting_pk.in_(select(Sitting.pk).filter_by(account_pk=owner.pk))
    return db.session.scalars(select(PartyMember).where(own, parties.PRESENT)).all()


def _erase_if_empty(table: Any, keys: Collection[int], reference: Any) -> None:
    for some in in_batches(keys):
        unused = delete(table).where(table.pk.in_(some), ~exists().where(reference == table.pk))
        db.session.execute(unused, execution_options={"synchronize_session": "fetch"})
