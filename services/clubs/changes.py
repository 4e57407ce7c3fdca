"""Starting, joining, running and leaving a club."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from sqlalchemy import delete, func, select, update
from sqlalchemy.exc import IntegrityError

from models import Account, Club, ClubMember, Party, Player
from models.columns import new_id
from models.database import db
from services.books import players, results
from services.clubs import members
from services.clubs.members import Member, Membership
from services.errors import Code, Conflict, Forbidden, NotFound
from services.owner import Owner
from services.storage.transactions import writing

MAX_MEMBERS = 500
MAX_CLUBS = 50
_ID_TAKEN = "That id is taken. Choose another."


class NewClub(TypedDict, total=False):
    id: str
    name: str
    player_id: str


class ClubChanges(TypedDict, total=False):
    name: str
    organiser_id: str


def create(owner: Owner, new: NewClub) -> tuple[Membership, bool]:
    """Start a club, and say whether it is new: a repeated id changes nothing."""
    if owner.is_guest:
        message = "A club needs an organiser with a name and a password. Create an account first."
        raise Forbidden(message, code=Code.ACCOUNT_NEEDED)
    with _claiming_an_id(), writing(owner):
        if "id" in new and (taken := db.session.scalar(select(Club).filter_by(id=new["id"]))):
            if taken not in members.of_account(owner):
                raise Conflict(_ID_TAKEN, "id")
            return members.find(owner, taken.id), False
        club = Club(id=new.get("id") or new_id(), name=new["name"])
        club.renew_code()
        _enrol(owner, club, players.find(owner, new.get("player_id"))).appointment = 1
        db.session.flush()
        return members.find(owner, club.id), True


@contextmanager
def _claiming_an_id() -> Iterator[None]:
    """Refuse an id that another account took at the same moment. The unique index decides."""
    try:
        yield
    except IntegrityError as error:
        raise Conflict(_ID_TAKEN, "id") from error


def invited_to(code: str) -> Club:
    club = db.session.scalar(select(Club).filter_by(code=code))
    if club is None or not members.listed(club, None):
        raise NotFound("This link no longer works. Ask the organiser for a new one.", "code")
    return club


def join(owner: Owner, code: str, player_id: str | None = None) -> Membership:
    """Add a player to the club that has this code. Joining twice changes nothing."""
    with writing(owner):
        db.session.execute(select(Club.pk).filter_by(code=code).with_for_update(key_share=True))
        club, player = invited_to(code), players.find(owner, player_id)
        present = members.listed(club, owner)
        if all(member.player_pk != player.pk for member in present):
            if owner.id in club.barred:
                raise Forbidden("The organiser has removed you from this club.", code=Code.REMOVED)
            if len(present) >= MAX_MEMBERS:
                message = f"This club is full: it can have at most {MAX_MEMBERS} members."
                raise Conflict(message, code=Code.FULL)
            _enrol(owner, club, player)
            db.session.flush()
            results.note_members(Party.club_pk == club.pk)
        return members.find(owner, club.id, player.id)


def locked(owner: Owner, club_id: str) -> Membership:
    """Lock the club's row in the caller's transaction, and read its members afresh.

    A club has a lock of its own because it has too many members to lock all their accounts. The
    lock lets its sittings be updated meanwhile, whose foreign key would otherwise wait for it.
    """
    club = members.find(owner, club_id).club  # first, so that a stranger takes no lock
    db.session.execute(select(Club.pk).filter_by(pk=club.pk).with_for_update(key_share=True))
    db.session.expunge(club)
    return members.find(owner, club_id)


@contextmanager
def changing(owner: Owner, club_id: str) -> Iterator[Membership]:
    with writing(owner):
        yield locked(owner, club_id)


def edit(owner: Owner, club_id: str, changes: ClubChanges) -> Membership:
    with changing(owner, club_id) as membership:
        members.require_organiser(membership, "change it")
        club = membership.club
        club.name = changes.get("name", club.name)
        if "organiser_id" in changes:
            _appoint(club, _member(membership, changes["organiser_id"]))
        return members.find(owner, club_id)


def renew_link(owner: Owner, club_id: str) -> Club:
    """Give the club a new link. The old one stops working, and removed members may rejoin."""
    with changing(owner, club_id) as membership:
        members.require_organiser(membership, "renew its link")
        membership.club.renew_code()
        return membership.club


def remove(owner: Owner, club_id: str, member_id: str) -> None:
    """Leave the club or, as its organiser, remove a member. A club left empty is erased."""
    with changing(owner, club_id) as membership:
        club, member = membership.club, _member(membership, member_id)
        if not member.is_mine:
            members.require_organiser(membership, "remove a member")
            theirs = select(Account.id).join(Player).where(Player.pk == member.player_pk)
            club.bar(db.session.scalars(theirs).one())
        db.session.execute(delete(ClubMember).filter_by(club_pk=club.pk, id=member.id))
        if len(membership.members) == 1:
            db.session.delete(club)


def close(owner: Owner, club_id: str) -> None:
    """Erase the club. Its members' deals are their own, and stay."""
    with changing(owner, club_id) as membership:
        members.require_organiser(membership, "close it")
        db.session.delete(membership.club)


def _member(membership: Membership, member_id: str) -> Member:
    if member := next((each for each in membership.members if each.id == member_id), None):
        return member
    raise NotFound("They are not in this club.")


def _enrol(owner: Owner, club: Club, player: Player) -> ClubMember:
    joined = members.of_account(owner)
    if club not in joined and len(joined) >= MAX_CLUBS:
        message = f"An account can be in at most {MAX_CLUBS} clubs. Leave one first."
        raise Conflict(message, code=Code.FULL)
    member = ClubMember(id=new_id(), club=club, player=player)
    db.session.add(member)
    return member


def _appoint(club: Club, member: Member) -> None:
    if member.is_guest:
        message = f"{member.name} is a guest, and an organiser needs a name and a password."
        raise Conflict(message, "organiser_id", code=Code.ACCOUNT_NEEDED)
    last = db.session.scalars(
        select(func.max(ClubMember.appointment)).filter_by(club_pk=club.pk)
    ).one()
    appointed = update(ClubMember).filter_by(club_pk=club.pk, id=member.id)
    db.session.execute(appointed.values(appointment=last + 1))
