"""Dealing and refereeing online games, and keeping their deals' counts in step."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypedDict

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from ledger import clock
from models import Deal, Player, PlaySession, Playthrough, Source, Status
from models.columns import new_id
from models.database import db
from search import winnable
from services import books, deals, games, players, reviews, sessions
from services.errors import Conflict, Invalid, NotFound
from services.owner import Owner
from services.tables import Table, unpack
from services.transactions import writing
from solitaire.cards import Card, NotationError
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.decks import Deck, format_cards, numbered_deck, parse_deck, read_cards
from solitaire.moves import IllegalMove, parse_move
from solitaire.rules import Rules

MAX_LOG = 2000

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
_OPEN = (
    select(Playthrough)
    .filter_by(account_pk=bindparam("account"), status=Status.PLAYING)
    .join(Playthrough.deal)
    .join(Deal.session)
    .where(PlaySession.player_pk == bindparam("player"))
    .order_by(Playthrough.pk)
    .limit(1)
)


class NewPlaythrough(TypedDict, total=False):
    id: str
    game: str
    rules: str
    session_id: str
    player_id: str
    deck: str
    number: int
    winnable: bool
    source: str


def find(owner: Owner, playthrough_id: str) -> Table:
    playthrough = _stored(owner, playthrough_id)
    if playthrough is None:
        raise NotFound("There is no such playthrough.")
    return unpack(playthrough)


def open_for(player: Player) -> Playthrough | None:
    """The money deal that the player has yet to finish."""
    return db.session.scalar(_OPEN, {"account": player.account_pk, "player": player.pk})


def id_for(deal: Deal) -> str | None:
    return db.session.scalar(select(Playthrough.id).filter_by(deal_pk=deal.pk))


def start(owner: Owner, new: NewPlaythrough, moves: Sequence[str] = ()) -> tuple[Table, bool]:
    """Deal, and say whether this is new: a repeated id changes nothing."""
    with writing(owner):
        if "id" in new and (existing := _stored(owner, new["id"])):
            return unpack(existing), False
        named = sessions.find(owner, new["session_id"]) if "session_id" in new else None
        game = games.game_named(new.get("game", named.game if named else None))
        key = games.rules_named(game, new.get("rules", named.rules if named else None))
        rules = game.rules[key]
        playthrough = Playthrough(
            account_pk=owner.pk,
            id=new.get("id") or new_id(),
            deal=None,
            game=game.key,
            rules=key,
            rules_version=rules.version,
            undo_floor=0,
            revision=-1,  # saving the first position makes it 0
            started_at=clock.now(),
            at_real_table=new.get("source") == Source.REAL,
        )
        playthrough.deck = format_cards(_deck_for(owner, playthrough, rules, new))
        table = _rewind(Table(playthrough, rules, rules.start()), list(moves))
        db.session.add(playthrough)
        return table, True


def _deck_for(
    owner: Owner, playthrough: Playthrough, rules: Rules, new: NewPlaythrough
) -> Sequence[Card | None]:
    """Also gives a money deal its book entry, and a real one its player."""
    asked = [
        playthrough.at_real_table,
        "deck" in new or "number" in new,
        new.get("winnable", False),
    ]
    if sum(asked) > 1:
        raise Invalid("Give only one of deck, number, winnable and source=real.")
    if playthrough.at_real_table:
        reviews.klondike_rules(playthrough)
        playthrough.player_id = players.find(owner, new.get("player_id")).id
        return [None] * len(rules.pack)
    number = (
        winnable_number(playthrough.game, playthrough.rules)
        if new.get("winnable")
        else new.get("number")
    )
    if chosen := practice_deck(rules, new.get("deck"), number):
        return chosen
    playthrough.deal = _book(owner, new, playthrough.game, playthrough.rules)
    return secrets.SystemRandom().sample(rules.pack, len(rules.pack))


def winnable_number(game: str, rules: str) -> int:
    """For practice only: money deals are never filtered."""
    if game != KLONDIKE.key:
        raise Invalid("Only Klondike has a list of winnable deals.", "winnable")
    return secrets.choice(winnable.numbers(rules))


def practice_deck(rules: Rules, deck: str | None, number: int | None) -> Deck | None:
    if deck is None:
        return None if number is None else numbered_deck(number, rules.pack)
    if number is not None:
        raise Invalid("Give a deck or a deal number, not both.", "deck")
    try:
        return parse_deck(deck, rules.pack)
    except NotationError as error:
        raise Invalid(str(error), "deck") from error


def play(owner: Owner, playthrough_id: str, revision: int, moves: Sequence[str]) -> Table:
    """Make all of these moves, or none."""
    with changing(owner, playthrough_id, revision) as table:
        playthrough, rules, position = table
        log, deck = playthrough.log.split(), read_cards(playthrough.deck)
        if len(log) + len(moves) > MAX_LOG:
            raise Conflict(f"A deal can have at most {MAX_LOG} moves. End it to keep its count.")
        for written in moves:
            check_nothing_awaited(Table(playthrough, rules, position))
            if rules.is_won(position):
                raise Invalid("The deal is won before the last of these moves.", "moves")
            try:
                move = parse_move(written)
                position = rules.play(position, move)
            except (NotationError, IllegalMove) as error:
                raise Invalid(str(error), "move") from error
            log.append(str(move))
            if position.awaited:
                position, playthrough.undo_floor = rules.reveal(position, deck), len(log)
        played = _save(Table(playthrough, rules, position), log)
        _close_if_over(owner, played)
    return _reviewed(played)


def undo(owner: Owner, playthrough_id: str, revision: int) -> Table:
    """Take back the last move or, with real cards, the last card that was entered."""
    with changing(owner, playthrough_id, revision, even_if_over=True) as table:
        playthrough, log = table.playthrough, table.playthrough.log.split()
        if table.undo_refusal:
            raise Conflict(table.undo_refusal)
        if (entered := table.last_entered) is None:
            return _rewind(table, log[:-1])
        deck = list(read_cards(playthrough.deck))
        deck[entered] = None
        playthrough.deck = format_cards(deck)
        return after_entry(table)


def after_entry(table: Table) -> Table:
    """Save a real deal whose deck has gained or lost a card."""
    log = table.playthrough.log.split()
    if table.playthrough.is_over:
        return _save(table, log, Status.ENDED)  # the position stays as the player knew it
    return _rewind(table, log)


def restart(owner: Owner, playthrough_id: str, revision: int) -> Table:
    with changing(owner, playthrough_id, revision, even_if_over=True) as table:
        if not table.playthrough.is_practice:
            raise Conflict("A money deal cannot be restarted. Finish it, then practise its deck.")
        return _rewind(table, [])


def end(owner: Owner, playthrough_id: str, revision: int) -> Table:
    """End the deal at its present count."""
    with changing(owner, playthrough_id, revision) as table:
        playthrough, rules, position = table
        log, deck = playthrough.log.split(), read_cards(playthrough.deck)
        # With no choices, the result was settled by the shuffle.
        while (
            not rules.has_choices
            and not rules.is_won(position)
            and (moves := rules.moves(position))
        ):
            position = rules.reveal(rules.apply(position, moves[0]), deck)
            log.append(str(moves[0]))
        ended = _save(Table(playthrough, rules, position), log, Status.ENDED)
        _close_if_over(owner, ended)
    return _reviewed(ended)


@contextmanager
def changing(
    owner: Owner, playthrough_id: str, revision: int, *, even_if_over: bool = False
) -> Iterator[Table]:
    """Lock the playthrough. The revision is what stops a retried draw from burning cards."""
    with writing(owner):
        table = find(owner, playthrough_id)
        check_revision(table.playthrough, revision, even_if_over=even_if_over)
        yield table


def check_revision(playthrough: Playthrough, revision: int, *, even_if_over: bool = False) -> None:
    now = playthrough.revision
    if playthrough.is_over and not even_if_over:
        raise Conflict("This deal is over.", revision=now)
    if revision != now:
        raise Conflict(
            f"The deal has moved on: it is at revision {now}, not {revision}.", revision=now
        )


def check_nothing_awaited(table: Table) -> None:
    if table.position.awaited:
        raise Conflict("Enter the cards that have turned up first.")


def _close_if_over(owner: Owner, table: Table) -> None:
    playthrough = table.playthrough
    if playthrough.is_over and playthrough.at_real_table:
        now = clock.localize(None, owner.tz)
        player = players.find(owner, playthrough.player_id)
        session = sessions.current_or_new(player, Source.REAL, GAMES[playthrough.game], now)
        deal = deals.new_deal(session, None, Source.REAL, now)
        deal.rules, deal.coached = playthrough.rules, True
        deal.score(table.rules.score(table.position), won=playthrough.status == Status.WON)
        books.enter(deal)
        playthrough.deal = deal
    if _gets_review_unasked(playthrough) and reviews.has_room(owner):
        reviews.owe(playthrough)


def _reviewed(table: Table) -> Table:
    if _gets_review_unasked(table.playthrough):
        reviews.queue(table.playthrough)
    return table


def _gets_review_unasked(playthrough: Playthrough) -> bool:
    """The statistics set every online money deal beside its par."""
    is_money = not playthrough.is_practice and not playthrough.at_real_table
    return playthrough.is_over and is_money and playthrough.game == KLONDIKE.key


def _stored(owner: Owner, playthrough_id: str) -> Playthrough | None:
    found = db.session.scalars(_BY_ID, {"account": owner.pk, "id": playthrough_id})
    return found.unique().one_or_none()


def _book(owner: Owner, new: NewPlaythrough, game: str, rules: str) -> Deal:
    now = clock.localize(None, owner.tz)
    where: deals.DealChanges = {}
    for key in ("session_id", "player_id"):
        if key in new:
            where[key] = new[key]
    session = deals.session_for(owner, where, Source.ONLINE, game, now, rules)
    if unfinished := open_for(session.player):
        message = f"Finish or end the open deal first: {unfinished.id}."
        raise Conflict(message, playthrough_id=unfinished.id)
    deal = deals.new_deal(session, None, Source.ONLINE, now)
    deal.rules = rules
    deal.score(0, won=False)
    books.enter(deal)
    return deal


def _rewind(table: Table, log: list[str]) -> Table:
    deck = read_cards(table.playthrough.deck)
    return _save(table._replace(position=table.rules.replay(deck, map(parse_move, log))), log)


def _save(table: Table, log: list[str], status: Status = Status.PLAYING) -> Table:
    """Store the position, and set the deal's count from it in the same transaction."""
    playthrough, rules, position = table
    cards, won = rules.score(position), rules.is_won(position)
    playthrough.log, playthrough.position = " ".join(log), position.to_text()
    playthrough.status = Status.WON if won else status
    playthrough.revision += 1
    if (deal := playthrough.deal) and deal.source == Source.ONLINE:
        deal.in_play = not playthrough.is_over
        if extra := GAMES[deal.game].extra:
            deal.extra = extra.of_moves([parse_move(move) for move in log])
        if (cards, won) != (deal.cards, deal.won):
            with books.amending(deal):
                deal.score(cards, won=won)
    return table
