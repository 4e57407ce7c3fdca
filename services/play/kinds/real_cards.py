"""A coached deal with real cards, where the player enters each card as it turns up.

Its deck holds only the cards entered so far. It is booked when it is over, so one that is
abandoned costs nothing.
"""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select

from ledger import clock
from ledger.stakes import Stakes
from models import Kind, Player, Playthrough, Source, Status
from models.database import db
from services.books import deals, placement, players, totals
from services.owner import Owner
from services.play import rule_versions
from services.play.kinds.common import Loaded, NewPlaythrough
from services.play.replays import Replay
from solitaire.cards import Card
from solitaire.catalogue import GAMES
from solitaire.decks import format_cards


def open_for(player: Player) -> Playthrough | None:
    """The last deal with real cards that the player began and has not finished."""
    playing = select(Playthrough).filter_by(
        account_pk=player.account_pk,
        status=Status.PLAYING,
        kind=Kind.REAL_CARDS,
        player_id=player.id,
    )
    return db.session.scalar(playing.order_by(Playthrough.pk.desc()).limit(1))


class RealCards(Loaded):
    source = Source.REAL

    def begin(self, owner: Owner, new: NewPlaythrough) -> Sequence[None]:
        rule_versions.klondike_rules_of(self.playthrough)  # refuses a game that has no coach
        self.playthrough.player_id = players.find(owner, new.get("player_id")).id
        self.playthrough.joins_sitting = new.get("joins_sitting", False)
        return [None] * len(self.rules.pack)

    @property
    def stakes(self) -> Stakes:
        """The stakes that the deal was booked at or, until then, the player's next deal's."""
        playthrough = self.playthrough
        if playthrough.deal:
            return playthrough.deal.stakes
        theirs = select(Player).filter_by(
            account_pk=playthrough.account_pk, id=playthrough.player_id
        )
        player = db.session.scalars(theirs).unique().first()
        game, joins = GAMES[playthrough.game], playthrough.joins_sitting
        return placement.next_deal(player, Source.REAL, game, joins=joins).terms.stakes

    @property
    def is_coached(self) -> bool:
        return True

    @property
    def awaited(self) -> list[int]:
        """The cards just turned up or, once the deal is over, all the rest."""
        if not self.playthrough.is_over:
            return self.position.awaited
        deck = self.deck
        return [card for card in self._never_shown if deck[card] is None]

    @property
    def unseen(self) -> list[Card]:
        return list(Counter(self.rules.pack) - Counter(filter(None, self.deck)))

    @property
    def undo_refusal(self) -> str | None:
        return super().undo_refusal if self._last_entered is None else None

    def undo(self) -> None:
        """Take back the card that was entered last or, if a move came after it, that move."""
        if (entered := self._last_entered) is None:
            super().undo()
        else:
            self.set_face(entered, None)

    def set_face(self, card: int, face: Card | None) -> None:
        """Say what the card with this id is, or with None that it is unknown again."""
        deck = list(self.deck)
        deck[card] = face
        self.playthrough.deck = format_cards(deck)
        if self.playthrough.is_over:
            self.take(self.resumed(), Status.ENDED)  # the position stays as the player knew it
        else:
            self.take(self.rewound(self.playthrough.moves_made))

    def rewrite(self, owner: Owner, deck: Sequence[Card | None], replay: Replay) -> None:
        """Replace the deck and the moves with corrected ones, and update the booked count."""
        playthrough, former_count = self.playthrough, self.rules.score(self.position)
        was_over, position = playthrough.is_over, replay.position
        # In play, a card that lies face down again is asked for afresh when it turns up.
        playthrough.deck = format_cards(deck if was_over else position.faces)
        self.take(replay, Status.ENDED if was_over else Status.PLAYING)
        deal, cards = playthrough.deal, self.rules.score(position)
        if playthrough.is_over and not was_over:
            self.finish(owner)
        # A count corrected on the deal's own page stands, unless the moves now give another.
        elif deal and cards != former_count:
            with totals.amending(deal):
                deal.score(cards, won=playthrough.status == Status.WON)

    def finish(self, owner: Owner) -> None:
        """Book the deal in the player's real-card session."""
        playthrough, now = self.playthrough, clock.localize(None, owner.tz)
        player = players.find(owner, playthrough.player_id)
        game, joins = GAMES[playthrough.game], playthrough.joins_sitting
        session = placement.session_for(player, Source.REAL, game, now, joins_sitting=joins)
        deal = deals.new_deal(session, None, Source.REAL, now)
        deal.rules, deal.coached = playthrough.rules, True
        deal.score(self.rules.score(self.position), won=playthrough.status == Status.WON)
        totals.enter(deal)
        playthrough.deal = deal

    @property
    def _last_entered(self) -> int | None:
        """The id of the card entered last, unless a move has been made since."""
        deck, playthrough = self.deck, self.playthrough
        if playthrough.is_over:
            asked = self._never_shown
        else:
            asked = self.rewound(playthrough.moves_made).turned_up
        return next((card for card in reversed(asked) if deck[card]), None)

    @property
    def _never_shown(self) -> list[int]:
        """The ids of the cards that stayed face down, pile by pile and from the top of each."""
        in_order = [card for ids in self.position.piles.values() for card in reversed(ids)]
        return [card for card in in_order if self.position.faces[card] is None]
