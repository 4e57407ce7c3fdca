"""An online deal that counts: the server shuffles, and each move sets its count in the books."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast

from sqlalchemy import bindparam, select

from ledger import clock
from ledger.money import format_money
from ledger.stakes import NO_MONEY, Stakes
from models import Deal, Kind, Player, PlaySession, Playthrough, Source, Status
from models.database import db
from services.books import deals, results, totals
from services.errors import Code, Conflict
from services.owner import Owner
from services.play.kinds.common import NewPlaythrough, Strict
from services.play.replays import Replay
from services.play.shuffling import shuffled
from solitaire.cards import Card
from solitaire.catalogue import GAMES
from solitaire.moves import parse_move

_OPEN = (
    select(Playthrough)
    .filter_by(account_pk=bindparam("account"), status=Status.PLAYING, kind=Kind.BOOKED)
    .join(Playthrough.deal)
    .join(Deal.session)
    .where(PlaySession.player_pk == bindparam("player"))
    .order_by(Playthrough.changed_at.desc().nulls_last(), Playthrough.pk.desc())
)


def all_open(player: Player) -> Sequence[Playthrough]:
    """The player's unfinished booked deals, the most recently played first."""
    return db.session.scalars(_OPEN, {"account": player.account_pk, "player": player.pk}).all()


def open_for(player: Player, game: str | None = None) -> Playthrough | None:
    return next((each for each in all_open(player) if game in (None, each.game)), None)


class Booked(Strict):
    def begin(self, owner: Owner, new: NewPlaythrough) -> Sequence[Card]:
        """Charge the buy-in, and shuffle."""
        playthrough, now = self.playthrough, clock.localize(None, owner.tz)
        where: deals.DealChanges = {}
        for key in ("session_id", "player_id"):
            if key in new:
                where[key] = new[key]
        session = deals.session_for(
            owner, where, Source.ONLINE, playthrough.game, now, playthrough.rules
        )
        served = (each for each in all_open(session.player) if not each.on_device)
        if unfinished := next((each for each in served if each.game == playthrough.game), None):
            message = f"Finish or end the open deal first: {unfinished.id}."
            raise Conflict(message, code=Code.DEAL_OPEN, playthrough_id=unfinished.id)
        if new.get("expected_buy_in_cents", session.buy_in_cents) != session.buy_in_cents:
            message = f"A deal now costs {format_money(session.buy_in_cents, signed=False)}."
            raise Conflict(message, code=Code.PRICE_CHANGED)
        self._charge(session, now)
        return shuffled(self.rules.pack)

    def _charge(self, session: PlaySession, at: datetime, stakes: Stakes | None = None) -> None:
        deal = deals.new_deal(session, None, Source.ONLINE, at)
        deal.rules, deal.stakes = self.playthrough.rules, stakes or session.stakes
        deal.score(0, won=False)
        totals.enter(deal)
        self.playthrough.deal = deal

    @property
    def deal(self) -> Deal:
        return cast("Deal", self.playthrough.deal)  # erasing the deal erases the playthrough too

    @property
    def stakes(self) -> Stakes:
        return self.deal.stakes

    @property
    def what(self) -> str:
        return super().what if self.rules.has_choices else "game with no choices"

    @property
    def has_free_undo(self) -> bool:
        return self.stakes == NO_MONEY and self.rules.has_choices

    @property
    def is_coached(self) -> bool:
        return self.deal.coached

    def mark_coached(self) -> None:
        self.deal.coached = True

    def take(self, replay: Replay, status: Status = Status.PLAYING) -> None:
        """Store the moves and update the deal's count, so that the books never lag behind."""
        super().take(replay, status)
        deal = self.deal
        was_open, deal.in_play = deal.in_play, not self.playthrough.is_over
        if extra := GAMES[deal.game].extra:
            parsed = {move: parse_move(move) for move in set(replay.log)}
            deal.extra = extra.of_moves([parsed[move] for move in replay.log])
        cards, won = self.rules.score(self.position), self.rules.is_won(self.position)
        if (cards, won) != (deal.cards, deal.won):
            with totals.amending(deal):
                deal.score(cards, won=won)
        if was_open and not deal.in_play:
            results.finish_open(deal)
