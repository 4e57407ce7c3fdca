"""Ids for the deals and sessions of a sheet that has none. A row always gets the same one."""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha1
from uuid import UUID

from sqlalchemy import func, select

from ledger.importing.deals import FileDeal
from models import Deal, Player, PlaySession, Sitting
from models.database import db
from services.books import players
from services.owner import Owner
from services.storage.batches import in_batches

# Changing this, or what goes into an id, would make old files import twice.
_NAMESPACE = UUID("52525252-f1f7-4720-8ea1-000000000052").bytes
_NAMED_BY_HASH = 5  # the version number of a UUID made from a hash


def session_kind(player_id: str, deal: FileDeal) -> tuple[object, ...]:
    """What the deals of one session have in common."""
    return (player_id, deal.score.game, deal.source, deal.session, deal.date_only)


class RowIds:
    """Derives ids from a row's content and its player's id.

    A row that was imported before its player was merged keeps the id that it got then.
    """

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._alike: dict[tuple[str, str], int] = {}
        former = players.former_ids(owner)
        heirs = (each for each in players.all_of(owner) if former.get(each.pk))
        self._former = {heir.id: former[heir.pk] for heir in heirs}

    def of_deal(self, player_id: str, deal: FileDeal) -> tuple[str, str | None]:
        """The deal's id, and its `row_key`, which is the same for any player.

        Call it in order of play, since identical rows are numbered.
        """
        if deal.deal_id:
            return self._after_merges(player_id, deal, deal.deal_id), None
        row = self._row(player_id, deal)
        return self._of_row(player_id, row), _id_of(row)

    def of_session(self, player_id: str, first: FileDeal) -> str:
        start = first.played.isoformat()[:19]
        return self._choose(player_id, lambda player: f"{session_kind(player, first)} {start}")

    def is_stored(self, public_id: str) -> bool:
        return public_id in self._stored

    def _row(self, player_id: str, deal: FileDeal) -> str:
        # By the wall clock, so that reading the file in another zone finds the same deals.
        when, score = deal.played.isoformat()[: 10 if deal.date_only else 19], deal.score
        likeness = f"{when} {score.game} {score.rules} {score.cards} {deal.session}"
        key = player_id, likeness
        number = self._alike[key] = self._alike.get(key, 0) + 1
        return f"{likeness} {number}"

    def _of_row(self, player_id: str, row: str) -> str:
        return self._choose(player_id, lambda player: f"{player} {row}")

    def _after_merges(self, player_id: str, deal: FileDeal, exported_id: str) -> str:
        """The stored id of an exported deal, which differs if a merge kept another copy of it."""
        if not self._former or UUID(exported_id).version != _NAMED_BY_HASH:
            return exported_id
        row = self._row(player_id, deal)
        if exported_id not in self._stored:
            for heir, former in self._former.items():
                if any(_id_of(f"{each} {row}") == exported_id for each in (heir, *former)):
                    kept = self._of_row(heir, row)
                    return kept if kept in self._stored else exported_id
        return exported_id

    def _choose(self, player_id: str, text_for: Callable[[str], str]) -> str:
        own = _id_of(text_for(player_id))
        if player_id not in self._former or own in self._stored:
            return own
        earlier = (_id_of(text_for(former_id)) for former_id in self._former[player_id])
        return next((each for each in earlier if each in self._stored), own)

    @cached_property
    def _stored(self) -> set[str]:
        """The ids of the account's deals and sessions."""
        ours = self._owner.pk
        deals = select(Deal.id).filter_by(account_pk=ours)
        sessions = select(PlaySession.id).filter_by(account_pk=ours)
        return {*db.session.scalars(deals), *db.session.scalars(sessions)}


def holder_of(owner: Owner, deals: Sequence[FileDeal]) -> Player | None:
    """The player merged from a guest's books who already has most of these rows.

    None if there is no such player, or if it is the account's first.
    """
    first, *others = players.all_of(owner)
    merged = select(PlaySession.player_pk).join(PlaySession.sitting)
    merged = merged.where(Sitting.account_pk == owner.pk, Sitting.guest_id.is_not(None))
    keys = set(db.session.scalars(merged.distinct())) if deals and others else set()
    ids, stored = RowIds(owner), select(func.count()).where(Deal.account_pk == owner.pk)
    for player in (each for each in (first, *others) if each.pk in keys):
        batches = in_batches(ids.of_deal(player.id, deal)[0] for deal in deals)
        held = sum(db.session.scalar(stored.where(Deal.id.in_(some))) or 0 for some in batches)
        if 2 * held > len(deals):
            return None if player is first else player
    return None


def _id_of(text: str) -> str:
    """The text's `uuid5`, in a third of the time: a sheet needs two for each row."""
    digits = sha1(_NAMESPACE + text.encode(), usedforsecurity=False).hexdigest()
    variant = "89ab"[int(digits[16], 16) % 4]
    return f"{digits[:8]}-{digits[8:12]}-5{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:32]}"
