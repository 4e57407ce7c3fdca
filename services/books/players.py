"""The people who share an account."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TypedDict

from sqlalchemy import bindparam, delete, select, update

from ledger import clock
from models import Challenge, ChallengeEntry, ClubMember, Deal, Player, PlaySession, Sitting
from models.columns import new_id
from models.database import db
from services.books import bankroll, sittings, totals
from services.errors import Code, Conflict, NotFound
from services.owner import Owner
from services.storage.transactions import writing

GUEST_NAME = "Me"
GUEST_TO_OTHERS = "Guest"
MAX_PLAYERS = 100

_ALL = (
    select(Player).filter_by(account_pk=bindparam("account"), deleted_at=None).order_by(Player.pk)
)
_ONE = _ALL.filter_by(id=bindparam("id"))


class PlayerChanges(TypedDict, total=False):
    name: str
    opening_cents: int
    bankroll_since: datetime | None  # None counts every deal


def name_key(name: str) -> str:
    """The form in which names are compared, which ignores case and Unicode encoding."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def as_others_see(names: Iterable[str]) -> list[str]:
    """The names of players from several accounts, told apart.

    >>> as_others_see(["Me", "Ann", "ann", "Me", "Ann (2)"])
    ['Guest', 'Ann', 'ann (2)', 'Guest (2)', 'Ann (2) (2)']
    """
    shown: dict[str, str] = {}
    tried: Counter[str] = Counter()
    for name in names:
        public = chosen = GUEST_TO_OTHERS if name == GUEST_NAME else name
        while (key := name_key(chosen)) in shown:
            tried[name_key(public)] += 1
            chosen = f"{public} ({tried[name_key(public)] + 1})"
        shown[key] = chosen
    return list(shown.values())


def all_of(owner: Owner) -> Sequence[Player]:
    """The account's players, the default first."""
    return db.session.scalars(_ALL, {"account": owner.pk}).unique().all()


def find(owner: Owner, player_id: str | None = None) -> Player:
    """That player, or with no id the default one. A merged player's id finds whom they became."""
    query = _ONE if player_id else _ALL
    found = db.session.scalars(query, {"account": owner.pk, "id": player_id}).unique().all()
    if not found:
        heir = select(Player.merged_into_pk).filter_by(account_pk=owner.pk, id=player_id)
        heir_pk = db.session.scalar(heir)
        found = [player for player in all_of(owner) if player.pk == heir_pk]
    if not found:
        raise NotFound("There is no such player.", "player_id")
    return found[0]


def require_unmerged(player: Player, asked_id: str) -> None:
    """Refuse a former id for what cannot be undone: an old page would do it to the heir."""
    if player.id != asked_id:
        raise NotFound(f"That player has since been made one with {player.name}.")


def former_ids(owner: Owner) -> dict[int, list[str]]:
    """The ids of merged players, by the key of the player that each became."""
    merged = select(Player.merged_into_pk, Player.id).filter_by(account_pk=owner.pk)
    by_heir: dict[int, list[str]] = {}
    for heir_pk, player_id in db.session.execute(merged):
        if heir_pk:
            by_heir.setdefault(heir_pk, []).append(player_id)
    return by_heir


def named(owner: Owner, name: str) -> Player | None:
    return next(
        (player for player in all_of(owner) if name_key(player.name) == name_key(name)), None
    )


def add(account_pk: int, name: str) -> Player:
    """Add a player within the caller's transaction."""
    player = Player(account_pk=account_pk, id=new_id(), name=name, by_game={})
    db.session.add(player)
    db.session.flush()
    return player


def add_checked(owner: Owner, name: str) -> Player:
    """Add a player as `add` does, unless the name is taken or the account is full."""
    _check_name_is_free(owner, name)
    if len(all_of(owner)) >= MAX_PLAYERS:
        message = f"An account can have at most {MAX_PLAYERS} players."
        raise Conflict(message, "name", code=Code.TOO_MANY_PLAYERS)
    return add(owner.pk, name)


def create(owner: Owner, name: str, opening_cents: int = 0) -> Player:
    with writing(owner):
        player = add_checked(owner, name)
        bankroll.set_opening(player, opening_cents)
        return player


def edit(owner: Owner, player_id: str, changes: PlayerChanges) -> Player:
    with writing(owner):
        player = find(owner, player_id)
        if "name" in changes:
            _check_name_is_free(owner, changes["name"], but=player)
            player.name = changes["name"]
        if changes.get("bankroll_since") and not bankroll.history(player):
            bankroll.set_opening(player, changes.get("opening_cents", 0))
        if "bankroll_since" in changes:
            since = changes["bankroll_since"]
            bankroll.count_since(player, since and clock.localize(since, owner.tz))
        if "opening_cents" in changes:
            bankroll.set_amount_in_force(player, changes["opening_cents"])
        return player


def remove(owner: Owner, player_id: str) -> Player:
    """Remove a player with their sessions and deals, and from their clubs and challenges."""
    with writing(owner):
        player = find(owner, player_id)
        require_unmerged(player, player_id)
        if len(all_of(owner)) == 1:
            message = "An account needs one player. Add another before removing this one."
            raise Conflict(message, code=Code.LAST_PLAYER)
        player.deleted_at = moment = datetime.now(UTC)
        theirs = PlaySession.player_pk == player.pk
        their_deals = Deal.session_pk.in_(select(PlaySession.pk).where(theirs))
        totals.require_finished(their_deals)
        db.session.execute(update(Deal).where(their_deals).values(deleted_at=moment, note=""))
        db.session.execute(update(PlaySession).where(theirs).values(deleted_at=moment))
        totals.recount_sessions(theirs)
        totals.recount_player(player)
        for table in (ClubMember, Challenge, ChallengeEntry):
            db.session.execute(delete(table).filter_by(player_pk=player.pk))
        left = select(Sitting).where(Sitting.pk.in_(select(PlaySession.sitting_pk).where(theirs)))
        for sitting in db.session.scalars(left.filter_by(ended_at=None)).all():
            sittings.follow_sessions(sitting)
        return player


def _check_name_is_free(owner: Owner, name: str, but: Player | None = None) -> None:
    if named(owner, name) not in (None, but):
        raise Conflict(f"There is already a player named {name!r}.", "name", code=Code.NAME_TAKEN)
