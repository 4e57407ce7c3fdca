"""The terms that a request asks for, and those that a player usually plays on."""

from dataclasses import replace
from typing import TypedDict

from sqlalchemy import and_, bindparam, select

from ledger import clock
from ledger.placing import Entry, Usual
from ledger.stakes import Stakes
from ledger.terms import Terms
from models import Player, PlaySession, Sitting, Source
from models.database import db
from services.books import games
from solitaire.catalogue import GAMES
from solitaire.game import Game

_LAST = (
    select(PlaySession)
    .join(PlaySession.sitting)
    .where(
        PlaySession.source == bindparam("source"),
        PlaySession.game == bindparam("game"),
        PlaySession.started_at <= bindparam("moment"),
        PlaySession.deleted_at.is_(None),
        ~PlaySession.date_only,
        ~Sitting.is_a_visit,
    )
    .order_by(PlaySession.started_at.desc(), PlaySession.pk.desc())
    .limit(1)
)
_OWN = PlaySession.player_pk == bindparam("player")
_ANYONES = and_(PlaySession.account_pk == bindparam("account"), ~Sitting.is_private)
_LAST_IN_ACCOUNT = [_LAST.where(whose, ~PlaySession.set_aside) for whose in (_OWN, _ANYONES)]
_LAST_AS_GUEST = [
    _LAST.where(whose, Sitting.guest_id == bindparam("guest")) for whose in (_OWN, _ANYONES)
]


class GivenTerms(TypedDict, total=False):
    """What a request may say of terms."""

    game: str
    rules: str
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None
    stop_loss_cents: int | None
    goal_cents: int | None


def usual_for(
    player: Player, source: Source, game: Game, entry: Entry, *, offered: bool = False
) -> Usual:
    """The rules and stakes that the player last played on, outside another account's sitting.

    Someone new to the game who asks to join follows the account's last session, if it has one.
    """
    own, anyones = _LAST_AS_GUEST if entry.guest_id else _LAST_IN_ACCOUNT
    whose = {"account": player.account_pk, "player": player.pk, "guest": entry.guest_id}
    values = whose | {"source": source, "game": game.key, "moment": entry.at}
    last = db.session.scalars(own, values).unique().first()
    is_new = last is None and source is Source.REAL
    if last is None and (entry.joins_sitting or entry.guest_id):
        last = db.session.scalars(anyones, values).unique().first()
    if last is None:
        return Usual(usual(game, offered=offered or entry.joins_sitting), is_new)
    return Usual(Terms(game.key, last.rules, last.stakes), is_new)


def for_new_session(player: Player | None, game: Game, *, joins: bool = True) -> Terms:
    """What a form for real cards opens with. A stranger has no `player` yet."""
    if player is None:
        return usual(game, offered=joins)
    entry = Entry(player.pk, clock.now(), joins_sitting=joins)
    return usual_for(player, Source.REAL, game, entry).terms


def usual(game: Game, *, offered: bool = False) -> Terms:
    rules = game.offered_rules if offered else game.default_rules
    return Terms(game.key, rules, games.usual_stakes(game))


def asked_for(given: GivenTerms, start: Terms | None = None) -> Terms:
    """The terms that a request opens a session on: `start` or the game's usual, but for these."""
    start = start or usual(games.game_named(given.get("game")))
    terms = changed(start, given)
    # Canfield's $500 belongs to its $50 deal, and does not follow other prices unasked.
    if "win_payout_cents" not in given and terms.stakes != start.stakes:
        return terms._replace(stakes=replace(terms.stakes, win_payout_cents=None))
    return terms


def changed(terms: Terms, given: GivenTerms) -> Terms:
    """These terms with the given changes, checked against their game."""
    game, stakes = GAMES[terms.game], terms.stakes
    rules = games.rules_named(game, given.get("rules", terms.rules))
    stakes = Stakes(
        given.get("buy_in_cents", stakes.buy_in_cents),
        given.get("per_card_cents", stakes.per_card_cents),
        given.get("win_payout_cents", stakes.win_payout_cents),
    )
    return Terms(
        game.key,
        rules,
        games.checked_stakes(game, stakes),
        given.get("stop_loss_cents", terms.stop_loss_cents),
        given.get("goal_cents", terms.goal_cents),
    )
