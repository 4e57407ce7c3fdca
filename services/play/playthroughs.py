"""Finding a playthrough, and locking it for a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from ledger import clock
from models import Deal, PlaySession, Playthrough, Source
from models.database import db
from services.books import games, players
from services.errors import Code, Conflict, NotFound
from services.owner import Owner
from services.play import rule_versions
from services.play.kinds import booked, kind_of, real_cards
from services.play.kinds.common import Loaded
from services.storage.transactions import writing
from solitaire.position import Position

Worked = TypeVar("Worked")

_BY_ID = (
    select(Playthrough)
    .filter_by(account_pk=bindparam("account"), id=bindparam("id"))
    .options(
        joinedload(Playthrough.deal)
        .joinedload(Deal.session)
        # With an inner join nested in the outer one, SQLite would read every account's sessions.
        .joinedload(PlaySession.player, innerjoin=False)
    )
)


class Aim(NamedTuple):
    """Which playthrough a change is for, and the revision that the client last saw."""

    playthrough_id: str
    revision: int
    request_id: str | None = None
    seconds: int | None = None  # the time played so far, by the client's clock


def stored(owner: Owner, playthrough_id: str) -> Playthrough | None:
    found = db.session.scalars(_BY_ID, {"account": owner.pk, "id": playthrough_id})
    return found.unique().one_or_none()


def load(playthrough: Playthrough) -> Loaded:
    rules = rule_versions.rules_of(playthrough)
    return kind_of(playthrough)(playthrough, rules, Position.from_text(playthrough.position))


def find(owner: Owner, playthrough_id: str) -> Loaded:
    playthrough = stored(owner, playthrough_id)
    if playthrough is None:
        raise NotFound("There is no such deal.")
    return load(playthrough)


def by_key(playthrough_pk: int) -> Loaded:
    return load(db.session.get_one(Playthrough, playthrough_pk))


def find_open(owner: Owner, player_id: str | None, source: str, game: str | None = None) -> Loaded:
    """The player's unfinished deal from this source: of that game, or else the last played."""
    player, is_real = players.find(owner, player_id), source == Source.REAL
    key = games.game_named(game).key if game else None
    unfinished = real_cards.open_for(player) if is_real else booked.open_for(player, key)
    if unfinished is None or key not in (None, unfinished.game):
        raise NotFound(
            "No real deal is being coached." if is_real else "This player has no open deal."
        )
    return load(unfinished)


def of_deal(deal: Deal) -> Playthrough | None:
    """The playthrough that a deal in the books came from, if it was played move by move."""
    return db.session.scalar(select(Playthrough).filter_by(deal_pk=deal.pk))


@contextmanager
def changing(owner: Owner, aim: Aim, *, even_if_over: bool = False) -> Iterator[Loaded]:
    """Load the playthrough in a transaction, provided that it is still at this revision."""
    with writing(owner):
        loaded = find(owner, aim.playthrough_id)
        playthrough = loaded.playthrough
        check_revision(playthrough, aim.revision, even_if_over=even_if_over)
        moves_before = playthrough.moves_made
        _keep_time(playthrough, aim.seconds)
        yield loaded
        if aim.seconds is None and playthrough.moves_made > moves_before:
            playthrough.seconds = None
        if playthrough.revision != aim.revision:
            playthrough.request_id = aim.request_id


def _keep_time(playthrough: Playthrough, seconds: int | None) -> None:
    """Store the time played, if every move so far was timed.

    A partly timed deal could otherwise set a false record.
    """
    is_timed = playthrough.seconds is not None or not playthrough.moves_made
    if seconds is not None and is_timed and not playthrough.is_over:
        since_the_deal = int((clock.now() - playthrough.started_at).total_seconds()) + 1
        playthrough.seconds = max(playthrough.seconds or 0, min(seconds, since_the_deal))


def worked_ahead(
    owner: Owner, aim: Aim, work: Callable[[Loaded], Worked], *, even_if_over: bool = False
) -> Callable[[Loaded], Worked]:
    """Do slow `work`, which must change nothing, before the write lock is taken.

    Returns a function to call within `changing`. It gives that result, or does the work again if
    the playthrough has changed.
    """
    seen = find(owner, aim.playthrough_id)
    check_revision(seen.playthrough, aim.revision, even_if_over=even_if_over)
    result = work(seen)
    # The revision is not enough: an id can be discarded and used again for another deck.
    return lambda locked: result if _basis(locked) == _basis(seen) else work(locked)


def _basis(loaded: Loaded) -> tuple[object, ...]:
    return type(loaded), loaded.rules, loaded.playthrough.deck, loaded.playthrough.log


def check_revision(playthrough: Playthrough, revision: int, *, even_if_over: bool = False) -> None:
    """Refuse a request made for another position, so that a draw sent twice is made once."""
    now, made_by = playthrough.revision, playthrough.request_id
    if playthrough.is_over and not even_if_over:
        raise Conflict("This deal is over.", code=Code.DEAL_OVER, revision=now, request_id=made_by)
    if revision != now:
        message = f"The deal has moved on: it is at revision {now}, not {revision}."
        raise Conflict(message, code=Code.STALE_REVISION, revision=now, request_id=made_by)
