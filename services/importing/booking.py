"""Copying an import's staged rows into the books. Only this step holds the write lock."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    and_,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)

from ledger import clock
from models import Deal, Import, Player, PlaySession, Sitting
from models.columns import KEY, new_id
from models.database import db
from services.books import bankroll, placement, players, totals
from services.errors import Conflict
from services.importing import bankrolls, staging
from services.importing.plan import unused_player
from services.importing.planned import Plan, Takeover
from services.owner import Owner

LARGE_IMPORT = 1000  # deals

_staged, _staged_sessions = staging.deals.c, staging.sessions.c
_MISMATCH = "A player or session in the file no longer matches the books. Nothing was imported."
_BULK = {"synchronize_session": False}


def drop_known(owner: Owner) -> int:
    """Unstage the deals that the account has already, and count those that are left."""
    known = exists().where(
        Deal.account_pk == owner.pk,
        Deal.id == _staged.id,
        Deal.session_pk.not_in(_of_removed_players(owner)),
    )
    db.session.execute(delete(staging.deals).where(known))
    return db.session.scalar(select(func.count()).select_from(staging.deals)) or 0


def overlaps(owner: Owner) -> dict[str, int]:
    """How many of the staged deals each earlier import brought, by that import's id.

    Call it before `drop_known`.
    """
    shared = (
        select(Import.id, func.count())
        .select_from(staging.deals)
        .join(Deal, and_(Deal.account_pk == owner.pk, Deal.id == _staged.id))
        .join(Import, Import.pk == Deal.import_pk)
        .where(Deal.deleted_at.is_(None))
    )
    return dict(db.session.execute(shared.group_by(Import.id)).all())


def players_to_add(owner: Owner, plan: Plan) -> dict[str, str]:
    """The names of the new players who get anything, by id. Call it after `drop_known`."""
    existing = select(PlaySession.id).filter_by(account_pk=owner.pk)
    existing = existing.where(PlaySession.pk.not_in(_of_removed_players(owner)))
    new = select(_staged_sessions.player_id).where(
        _staged_sessions.id.not_in(existing),
        exists().where(_staged.session_id == _staged_sessions.id),
    )
    needed = {*db.session.scalars(new.distinct()), *plan.openings} if plan.new_players else set()
    return {key: name for key, name in plan.new_players.items() if key in needed}


def arriving() -> Sequence[Sequence[Any]]:
    """Of the staged deals, by player's id: how many, their first and last days, and their net."""
    net = func.sum(_staged.payout_cents - _staged.buy_in_cents)
    days = (func.min(_staged.played_on), func.max(_staged.played_on))
    query = select(_staged_sessions.player_id, func.count(), *days, net).join_from(
        staging.deals, staging.sessions, _staged.session_id == _staged_sessions.id
    )
    query = query.group_by(_staged_sessions.player_id).order_by(func.min(_staged.place))
    return db.session.execute(query).all()


def book(owner: Owner, plan: Plan, name: str, shared: dict[str, int]) -> Import | None:
    """Book the staged deals within the caller's transaction, and return the import's record.

    Returns None if nothing in the file is new.
    """
    count = drop_known(owner)  # again, under the lock
    gains = bankrolls.gains(owner, plan)
    if not count and not any(gain.entries for gain in gains.values()):
        return None
    were_running = placement.running_now(owner.pk)
    net = db.session.scalar(select(func.sum(_staged.payout_cents - _staged.buy_in_cents)))
    record = Import(
        account_pk=owner.pk,
        id=new_id(),
        name=name,
        deals=count,
        net_cents=int(net or 0),
        created_at=clock.now(),
        overlaps=shared or None,
    )
    db.session.add(record)
    db.session.flush()
    db.session.execute(
        delete(staging.sessions).where(~exists().where(_staged.session_id == _staged_sessions.id))
    )
    _erase_removed_copies(owner)
    if plan.takeover:
        _take_over(owner, plan.takeover, record)
    _add_players(owner, plan, record)
    _add_sittings(owner, record)
    _refresh_statistics(record, staging.sessions.name, Sitting.__tablename__)
    _add_sessions(owner, record)
    _refresh_statistics(record, PlaySession.__tablename__)
    if _add_deals(owner, record) != count:
        raise Conflict(_MISMATCH)
    _refresh_statistics(record, Deal.__tablename__)
    touched = and_(
        PlaySession.account_pk == owner.pk, PlaySession.id.in_(select(_staged_sessions.id))
    )
    db.session.execute(
        update(PlaySession).where(touched).values(deleted_at=None), execution_options=_BULK
    )
    totals.recount_sessions(touched)
    _end_as_the_file_says(owner, touched)
    running_keys = [session.pk for session in were_running]
    arrivals = and_(touched, PlaySession.pk.not_in(running_keys))
    placement.make_way(were_running, placement.recent(were_running, arrivals))
    bankrolls.book(owner, gains, record)
    player_keys = set(db.session.scalars(select(PlaySession.player_pk).where(touched).distinct()))
    for player in players.all_of(owner):
        if player.pk in player_keys or player.id in gains:
            bankroll.recount(player)
    return record


def _refresh_statistics(record: Import, *tables: str) -> None:
    """Tell PostgreSQL how much these tables have grown in a large import.

    With a plan made for a few rows, it would read every deal for each session.
    Another large import waits here until this one commits. Other writers do not.
    """
    connection = db.session.connection()
    if connection.dialect.name == "postgresql" and record.deals >= LARGE_IMPORT:
        connection.exec_driver_sql(f"ANALYZE {', '.join(tables)}")


def _of_removed_players(owner: Owner) -> Any:
    removed = select(Player.pk).where(Player.account_pk == owner.pk, Player.deleted_at.is_not(None))
    return select(PlaySession.pk).where(PlaySession.player_pk.in_(removed))


def _erase_removed_copies(owner: Owner) -> None:
    """Erase a removed player's deleted rows where the file brings their ids back."""
    theirs = _of_removed_players(owner)
    if db.session.scalar(theirs.limit(1)):
        copies = delete(Deal).where(Deal.session_pk.in_(theirs), Deal.id.in_(select(_staged.id)))
        db.session.execute(copies, execution_options=_BULK)
        same_id = PlaySession.id.in_(select(_staged_sessions.id))
        db.session.execute(
            delete(PlaySession).where(PlaySession.pk.in_(theirs), same_id), execution_options=_BULK
        )
        bankroll.follow_erasure(owner.pk)


def _take_over(owner: Owner, takeover: Takeover, record: Import) -> None:
    player = unused_player(owner)
    if player is None or player.id != takeover.player_id:
        raise Conflict(_MISMATCH)
    record.former_name = player.name
    player.name, player.import_pk = takeover.name, record.pk


def _add_players(owner: Owner, plan: Plan, record: Import) -> None:
    for player_id, name in players_to_add(owner, plan).items():
        player = players.add_checked(owner, name)
        player.id, player.import_pk = player_id, record.pk


def _constants(owner: Owner, record: Import) -> dict[str, ColumnElement[Any]]:
    return {"account_pk": literal(owner.pk, KEY), "import_pk": literal(record.pk, KEY)}


def _add_sittings(owner: Owner, record: Import) -> None:
    """Add the sittings that the new sessions need, with their first session's name and terms."""
    its_sitting = and_(Sitting.account_pk == owner.pk, Sitting.id == _staged_sessions.sitting_id)
    # A session whose game is not its sitting's (only in an edited file) gets its own sitting.
    misfits = exists().where(its_sitting, Sitting.game != _staged_sessions.game)
    db.session.execute(
        update(staging.sessions).where(misfits).values(sitting_id=_staged_sessions.id)
    )
    has_session = exists().where(
        PlaySession.account_pk == owner.pk, PlaySession.id == _staged_sessions.id
    )
    firsts = (
        select(func.min(_staged_sessions.place))
        .where(~has_session, ~exists().where(its_sitting))
        .group_by(_staged_sessions.sitting_id)
        .correlate(None)
    )
    columns: dict[str, Any] = {name: _staged_sessions[name] for name in staging.SITTING_COLUMNS}
    columns |= _constants(owner, record) | {"id": _staged_sessions.sitting_id}
    new = select(*columns.values()).where(_staged_sessions.place.in_(firsts))
    db.session.execute(
        insert(Sitting).from_select(list(columns), new.order_by(_staged_sessions.place))
    )


def _add_sessions(owner: Owner, record: Import) -> None:
    columns: dict[str, Any] = {name: _staged_sessions[name] for name in staging.SESSION_COLUMNS}
    columns |= _constants(owner, record) | {"player_pk": Player.pk, "sitting_pk": Sitting.pk}
    columns |= {"ended_at": func.coalesce(_staged_sessions.ended_at, Sitting.ended_at)}
    columns |= {name: literal(0) for name in totals.TOTAL_COLUMNS}
    new = (
        select(*columns.values())
        .join_from(staging.sessions, Player, Player.id == _staged_sessions.player_id)
        .join(
            Sitting, and_(Sitting.account_pk == owner.pk, Sitting.id == _staged_sessions.sitting_id)
        )
        .where(Player.account_pk == owner.pk, Player.deleted_at.is_(None))
        .where(
            ~exists().where(
                PlaySession.account_pk == owner.pk, PlaySession.id == _staged_sessions.id
            )
        )
        .order_by(_staged_sessions.place)
    )
    db.session.execute(insert(PlaySession).from_select(list(columns), new))


def _end_as_the_file_says(owner: Owner, touched: ColumnElement[bool]) -> None:
    """End the stored sessions that the file shows as ended, unless they were played in since.

    Then each sitting ends with the last of its sessions, as in `sittings.follow_sessions`.
    """
    still_open = update(PlaySession).filter_by(account_pk=owner.pk, ended_at=None)
    still_open = still_open.where(
        PlaySession.id == _staged_sessions.id,
        PlaySession.last_played_at <= _staged_sessions.ended_at,
    )
    db.session.execute(
        still_open.values(ended_at=_staged_sessions.ended_at), execution_options=_BULK
    )
    all_ended = func.count(PlaySession.ended_at) == func.count()
    last = select(case((all_ended, func.max(PlaySession.ended_at)))).where(
        PlaySession.sitting_pk == Sitting.pk, PlaySession.deleted_at.is_(None)
    )
    theirs = update(Sitting).where(Sitting.pk.in_(select(PlaySession.sitting_pk).where(touched)))
    db.session.execute(theirs.values(ended_at=last.scalar_subquery()), execution_options=_BULK)


def _add_deals(owner: Owner, record: Import) -> int:
    columns: dict[str, Any] = {name: _staged[name] for name in staging.DEAL_COLUMNS}
    columns |= _constants(owner, record) | {"session_pk": PlaySession.pk}
    new = (
        select(*columns.values())
        .join_from(staging.deals, PlaySession, PlaySession.id == _staged.session_id)
        .where(PlaySession.account_pk == owner.pk, PlaySession.game == _staged.game)
        .order_by(_staged.place)
    )
    copying = insert(Deal).from_select(list(columns), new).execution_options(preserve_rowcount=True)
    return db.session.connection().execute(copying).rowcount
