"""Dealing and refereeing online games, and keeping their deals' counts in step."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypedDict

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from ledger import clock
from models import Deal, Player, PlaySession, Playthrough, Source, Status
from models.columns import new_id
from models.database import db
from services import books, deals, games, sessions
from services.errors import Conflict, Invalid, NotFound
from services.owner import Owner
from services.transactions import writing
from solitaire.cards import NotationError
from solitaire.catalogue import GAMES
from solitaire.decks import Deck, format_cards, numbered_deck, parse_deck, read_cards
from solitaire.moves import IllegalMove, parse_move
from solitaire.position import Position
from solitaire.rules import Rules

MAX_LOG = 2000

_BY_ID = (
    select(Playthrough)
    .filter_by(account_pk=bindparam("account"), id=bindparam("id"))
    .options(joinedload(Playthrough.deal).joinedload(Deal.session))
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


class Table(NamedTuple):
    """A stored playthrough, unpacked."""

    playthrough: Playthrough
    rules: Rules
    position: Position

    @property
    def undo_refusal(self) -> str | None:
        """Why undo is off, if it is."""
        playthrough = self.playthrough
        if playthrough.is_over:
            return "This deal is over."
        if not playthrough.log:
            return "There is no move to undo yet."
        if not playthrough.is_practice and playthrough.moves_made <= playthrough.undo_floor:
            return "In a money deal, a move that showed a new card cannot be undone."
        return None


def unpack(playthrough: Playthrough) -> Table:
    rules = GAMES[playthrough.game].rules[playthrough.rules]
    return Table(playthrough, rules, Position.from_text(playthrough.position))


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


def start(owner: Owner, new: NewPlaythrough) -> tuple[Table, bool]:
    """Deal, and say whether this is new: a repeated id changes nothing."""
    with writing(owner):
        if "id" in new and (existing := _stored(owner, new["id"])):
            return unpack(existing), False
        named = sessions.find(owner, new["session_id"]) if "session_id" in new else None
        game = games.game_named(new.get("game", named.game if named else None))
        key = games.rules_named(game, new.get("rules", named.rules if named else None))
        rules = game.rules[key]
        chosen = practice_deck(rules, new.get("deck"), new.get("number"))
        deck = chosen or secrets.SystemRandom().sample(rules.pack, len(rules.pack))
        playthrough = Playthrough(
            account_pk=owner.pk,
            id=new.get("id") or new_id(),
            deal=None if chosen else _book(owner, new, game.key, key),
            game=game.key,
            rules=key,
            rules_version=rules.version,
            deck=format_cards(deck),
            undo_floor=0,
            revision=-1,  # saving the first position makes it 0
            started_at=clock.now(),
        )
        table = _save(Table(playthrough, rules, rules.replay(deck)), [])
        db.session.add(playthrough)
        return table, True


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
            if rules.is_won(position):
                raise Invalid("The deal is won before the last of these moves.", "moves")
            try:
                move = parse_move(written)
                position = rules.play(position, move)
            except (NotationError, IllegalMove) as error:
                raise Invalid(str(error), "move") from error
            log.append(str(move))
            if position.awaited:
                position, playthrough.undo_floor = position.reveal(deck), len(log)
        return _save(Table(playthrough, rules, position), log)


def undo(owner: Owner, playthrough_id: str, revision: int) -> Table:
    with changing(owner, playthrough_id, revision) as table:
        if table.undo_refusal:
            raise Conflict(table.undo_refusal)
        return _rewind(table, table.playthrough.log.split()[:-1])


def restart(owner: Owner, playthrough_id: str, revision: int) -> Table:
    with changing(owner, playthrough_id, revision, even_if_over=True) as table:
        if not table.playthrough.is_practice:
            raise Conflict("A money deal cannot be restarted. Finish it, then practise its deck.")
        return _rewind(table, [])


def end(owner: Owner, playthrough_id: str, revision: int) -> Table:
    """End the deal at its present count."""
    with changing(owner, playthrough_id, revision) as table:
        return _save(table, table.playthrough.log.split(), Status.ENDED)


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
    if deal := playthrough.deal:
        deal.in_play = not playthrough.is_over
        if (cards, won) != (deal.cards, deal.won):
            with books.amending(deal):
                deal.score(cards, won=won)
    return table
