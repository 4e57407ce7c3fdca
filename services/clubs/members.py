"""Who is in a club. To anyone who is not a member, the club does not exist."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from models import Account, Club, ClubMember, Player
from models.database import db
from services.books import players
from services.errors import Code, Forbidden, NotFound
from services.owner import Owner


class Member(NamedTuple):
    """A member as the others see them."""

    id: str
    name: str
    is_mine: bool
    is_organiser: bool
    is_guest: bool
    player_pk: int


class Membership(NamedTuple):
    """A club, seen by one of its members."""

    club: Club
    members: list[Member]  # in the order that they joined
    me: Member

    @property
    def is_organiser(self) -> bool:
        return any(each.is_organiser and each.is_mine for each in self.members)


def of_account(owner: Owner) -> Sequence[Club]:
    theirs = select(ClubMember.club_pk).join(Player).where(Player.account_pk == owner.pk)
    return db.session.scalars(select(Club).where(Club.pk.in_(theirs)).order_by(Club.pk)).all()


def find(owner: Owner, club_id: str, player_id: str | None = None) -> Membership:
    """The club as one of the account's members sees it: that player, or else the first."""
    club = db.session.scalar(select(Club).filter_by(id=club_id))
    everyone = listed(club, owner) if club else []
    mine = [each for each in everyone if each.is_mine]
    if club is None or not mine:
        raise NotFound("There is no such club, or you are not in it.")
    asked_pk = players.find(owner, player_id).pk if player_id else None
    return Membership(club, everyone, next((m for m in mine if m.player_pk == asked_pk), mine[0]))


def listed(club: Club, viewer: Owner | None) -> list[Member]:
    """The club's members, in the order that they joined.

    The organiser is the one appointed last, or failing that the earliest who is not a guest.
    """
    about = ClubMember.id, ClubMember.appointment, ClubMember.player_pk
    query = (
        select(*about, Player.name, Player.account_pk, Account.name_key.is_(None).label("is_guest"))
        .join_from(ClubMember, Player)
        .join(Account)
        .where(ClubMember.club_pk == club.pk)
        .order_by(ClubMember.pk)
    )
    rows = db.session.connection().execute(query).all()
    organiser = max(rows, key=lambda row: (row.appointment, not row.is_guest), default=None)
    names, own_pk = players.as_others_see(row.name for row in rows), viewer and viewer.pk
    return [
        Member(
            row.id, name, row.account_pk == own_pk, row is organiser, row.is_guest, row.player_pk
        )
        for row, name in zip(rows, names, strict=True)
    ]


def require_organiser(membership: Membership, deed: str) -> None:
    if not membership.is_organiser:
        raise Forbidden(f"Only the club's organiser can {deed}.", code=Code.ORGANISER_ONLY)
