"""Sessions: opening, finding the current one, editing, ending and deleting."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TypedDict

from sqlalchemy import bindparam, case, select, update

from ledger import clock
from ledger.stakes import Stakes
from ledger.totals import Totals
from models import Deal, Player, PlaySession, Source
from models.columns import new_id
from models.database import db
from services import books, games, players
from services.errors import Conflict, NotFound
from services.owner import Owner
from services.transactions import writing
from solitaire.catalogue import GAMES, KLONDIKE, Game

LONG_BREAK = timedelta(hours=4)

_BY_ID = select(PlaySession).filter_by(account_pk=bindparam("account"), id=bindparam("id"))
_OF_A_KIND = select(PlaySession).filter_by(
    player_pk=bindparam("player"),
    source=bindparam("source"),
    game=bindparam("game"),
    date_only=False,
    deleted_at=None,
)
_BEFORE = (
    _OF_A_KIND.where(PlaySession.started_at <= bindparam("moment"))
    .order_by(PlaySession.started_at.desc(), PlaySession.pk.desc())
    .limit(1)
)
_AFTER = (
    _OF_A_KIND.where(PlaySession.started_at > bindparam("moment"))
    .order_by(PlaySession.started_at, PlaySession.pk)
    .limit(1)
)


class Terms(TypedDict, total=False):
    player_id: str
    name: str
    game: str
    rules: str
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None
    stop_loss_cents: int | None
    goal_cents: int | None


class NewSession(Terms, total=False):
    id: str
    started_at: datetime


class SessionChanges(Terms, total=False):
    ended: bool
    reprice: bool  # also apply the rules and stakes to the deals already booked


def find(owner: Owner, session_id: str, *, deleted_too: bool = False) -> PlaySession:
    session = stored(owner, session_id)
    if session is None or session.player.deleted_at or (session.deleted_at and not deleted_too):
        raise NotFound("There is no such session.", "session_id")
    return session


def stored(owner: Owner, session_id: str) -> PlaySession | None:
    found = db.session.scalars(_BY_ID, {"account": owner.pk, "id": session_id})
    return found.unique().one_or_none()


def latest(
    player: Player, source: Source = Source.REAL, game: Game = KLONDIKE, at: datetime | None = None
) -> PlaySession | None:
    """The last session begun by then, open or not. The next one takes its rules and stakes."""
    kind = {"player": player.pk, "source": source, "game": game.key}
    return db.session.scalars(_BEFORE, kind | {"moment": at or clock.now()}).unique().first()


def current(
    player: Player, source: Source = Source.REAL, game: Game = KLONDIKE, at: datetime | None = None
) -> PlaySession | None:
    """The session that a deal played then (default: now) would join, if there is one."""
    at = at or clock.now()
    before = latest(player, source, game, at)
    if before and _is_open(before, at):
        return before
    # A backdated deal, or one from a slow clock, can fall just before its session's first.
    kind = {"player": player.pk, "source": source, "game": game.key}
    after = db.session.scalars(_AFTER, kind | {"moment": at}).unique().first()
    return after if after and after.started_at - at < LONG_BREAK else None


def _is_open(session: PlaySession, at: datetime) -> bool:
    if session.ended_at and at >= session.ended_at:
        return False
    return at - session.last_played_at < LONG_BREAK


def terms_after(last: PlaySession | None, game: Game) -> tuple[str, Stakes]:
    """The next deal's rules and stakes: those of the last session, or else the game's usual."""
    return (last.rules, last.stakes) if last else (game.default_rules, games.usual_stakes(game))


def current_or_new(
    player: Player, source: Source, game: Game, at: datetime, rules: str | None = None
) -> PlaySession:
    """The session for a deal played then, opened within the caller's transaction if need be."""
    session = current(player, source, game, at)
    if session and rules in (None, session.rules):
        return session
    last_rules, stakes = terms_after(session or latest(player, source, game, at), game)
    return add(player, source, game, rules or last_rules, stakes, at)


def add(
    player: Player, source: Source, game: Game, rules: str, stakes: Stakes, started: datetime
) -> PlaySession:
    """Open a session within the caller's transaction."""
    session = PlaySession(
        account_pk=player.account_pk,
        player=player,
        id=new_id(),
        source=source,
        game=game.key,
        rules=rules,
        stakes=stakes,
        totals=Totals(),
        started=started,
        last_played_at=started,
    )
    db.session.add(session)
    return session


def create(owner: Owner, new: NewSession) -> tuple[PlaySession, bool]:
    """Open a session, and say whether it is new: a repeated id changes nothing."""
    with writing(owner):
        if "id" in new and (existing := stored(owner, new["id"])):
            return existing, False
        game = games.game_named(new.get("game"))
        session = add(
            players.find(owner, new.get("player_id")),
            Source.REAL,
            game,
            games.rules_named(game, new.get("rules")),
            _opening_stakes(game, new),
            clock.localize(new.get("started_at"), owner.tz),
        )
        session.id, session.name = new.get("id", session.id), new.get("name", "")
        _set_limits(session, new)
        return session, True


def edit(owner: Owner, session_id: str, changes: SessionChanges) -> PlaySession:
    """New rules and stakes apply to later deals only, unless `reprice` is set."""
    with writing(owner):
        session = find(owner, session_id)
        if changes.get("game", session.game) != session.game:
            raise Conflict("A session keeps its game. Start a new session for another.", "game")
        session.name = changes.get("name", session.name)
        session.rules = games.rules_named(GAMES[session.game], changes.get("rules", session.rules))
        session.stakes = games.checked_stakes(GAMES[session.game], _stakes(session.stakes, changes))
        _set_limits(session, changes)
        if "ended" in changes:
            session.ended_at = (session.ended_at or clock.now()) if changes["ended"] else None
        if "player_id" in changes:
            former, session.player = session.player, players.find(owner, changes["player_id"])
            if former is not session.player:
                books.require_finished(Deal.session_pk == session.pk)
                books.recount_player(former)
                books.recount_player(session.player)
        if changes.get("reprice"):
            _reprice(session)
        return session


def end_latest(
    owner: Owner, player_id: str, game_key: str | None, at: datetime | None
) -> PlaySession | None:
    """End the player's session as of then. A phone that is offline does not know its id."""
    at = clock.localize(at, owner.tz)
    with writing(owner):
        session = latest(
            players.find(owner, player_id), Source.REAL, games.game_named(game_key), at
        )
        # One that has deals after that moment was carried on from another device.
        if session and not session.ended_at and session.last_played_at <= at:
            session.ended_at = at
        return session


def delete(owner: Owner, session_id: str) -> PlaySession:
    with writing(owner):
        session = find(owner, session_id, deleted_too=True)
        if session.deleted_at is None:
            books.require_finished(Deal.session_pk == session.pk)
            _mark_deleted(session, datetime.now(UTC))
        return session


def restore(owner: Owner, session_id: str) -> PlaySession:
    with writing(owner):
        session = find(owner, session_id, deleted_too=True)
        if session.deleted_at is not None:
            _mark_deleted(session, None)
        return session


def _mark_deleted(session: PlaySession, moment: datetime | None) -> None:
    # Deals share their session's exact mark, so those deleted earlier stay deleted on restore.
    its_deals = update(Deal).filter_by(session_pk=session.pk, deleted_at=session.deleted_at)
    db.session.execute(its_deals.values(deleted_at=moment))
    session.deleted_at = moment
    _recount(session)


def _reprice(session: PlaySession) -> None:
    books.require_finished(Deal.session_pk == session.pk)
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
    books.recount_sessions(PlaySession.pk == session.pk)
    db.session.refresh(session)
    books.recount_player(session.player)


def _opening_stakes(game: Game, terms: Terms) -> Stakes:
    usual = games.usual_stakes(game)
    stakes = _stakes(usual, terms)
    # Canfield's $500 belongs to its $50 deal, and does not follow other prices unasked.
    if "win_payout_cents" not in terms and stakes != usual:
        stakes = replace(stakes, win_payout_cents=None)
    return games.checked_stakes(game, stakes)


def _stakes(stakes: Stakes, terms: Terms) -> Stakes:
    return replace(
        stakes,
        buy_in_cents=terms.get("buy_in_cents", stakes.buy_in_cents),
        per_card_cents=terms.get("per_card_cents", stakes.per_card_cents),
        win_payout_cents=terms.get("win_payout_cents", stakes.win_payout_cents),
    )


def _set_limits(session: PlaySession, terms: Terms) -> None:
    session.stop_loss_cents = terms.get("stop_loss_cents", session.stop_loss_cents)
    session.goal_cents = terms.get("goal_cents", session.goal_cents)
