"""What every kind of playthrough does, and the points at which the kinds differ."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import ClassVar, TypedDict

from ledger import clock
from ledger.stakes import Stakes
from models import Playthrough, Source, Status
from services.errors import Code, Conflict
from services.owner import Owner
from services.play.replays import Replay
from solitaire.cards import Card
from solitaire.decks import read_cards
from solitaire.position import Position
from solitaire.rules import Rules


class NewPlaythrough(TypedDict, total=False):
    id: str
    game: str
    rules: str
    session_id: str
    player_id: str
    deck: str
    board: str
    number: int
    winnable: bool
    source: str
    joins_sitting: bool
    sitting_id: str
    daily: bool
    expected_buy_in_cents: int
    on_device: bool
    practice: bool
    dealt_at: datetime
    guest_id: str
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None


def check_nothing_awaited(position: Position) -> None:
    if position.awaited:
        raise Conflict("Enter the cards that have turned up first.", code=Code.CARD_AWAITED)


@dataclass
class Loaded(ABC):
    """A stored playthrough, with its rules and its position ready to play on.

    The methods that change it run within the caller's transaction.
    """

    playthrough: Playthrough
    rules: Rules
    position: Position

    source: ClassVar[Source] = Source.ONLINE
    is_ever_booked: ClassVar[bool] = True
    is_reviewed_unasked: ClassVar[bool] = False

    @abstractmethod
    def begin(self, owner: Owner, new: NewPlaythrough) -> Sequence[Card | None]:
        """Do what this kind needs before its first move, and return the deck to deal."""

    @property
    @abstractmethod
    def stakes(self) -> Stakes:
        """The stakes from which the deal's money is worked out."""

    @property
    def what(self) -> str:
        """What to call this kind of deal in an error message."""
        return "money deal"

    @property
    def is_coached(self) -> bool:
        return False

    def mark_coached(self) -> None:  # noqa: B027 - most kinds keep no such mark
        """Note that the player took a hint."""

    @property
    def must_mark_coached(self) -> bool:
        """Whether a hint now would have to mark the deal as coached."""
        return False

    @property
    def awaited(self) -> list[int]:
        """The ids of the cards that the player has to enter next."""
        return []

    @property
    def unseen(self) -> list[Card]:
        """The cards not yet entered, which an awaited card could be."""
        return []

    @property
    def undo_refusal(self) -> str | None:
        """Why undo is not possible just now, or None if it is."""
        if self.playthrough.is_over:
            return "This deal is over."
        return None if self.playthrough.log else "There is no move to undo yet."

    @property
    def has_free_undo(self) -> bool:
        """Whether any move can be undone, and redo and restart are offered."""
        return False

    @property
    def may_undo_with_help(self) -> bool:
        """Whether the player may undo a move that showed a new card, by accepting the mark."""
        return False

    @property
    def can_restart(self) -> bool:
        return self.has_free_undo and not (self.is_ever_booked and self.playthrough.is_over)

    @property
    def to_redo(self) -> list[str]:
        return [] if self.playthrough.is_over else self.playthrough.undone.split()

    def undo(self) -> None:
        self.go_back(self.playthrough.moves_made - 1)

    def go_back(self, moves_made: int) -> None:
        if self.has_free_undo:
            self.playthrough.undone = " ".join(self.log[moves_made:] + self.to_redo)
        self.take(self.rewound(moves_made))

    def go_on(self, replay: Replay) -> None:
        """Store further moves. The redo list is cleared unless they follow it."""
        made, undone = replay.log[self.playthrough.moves_made :], self.to_redo
        self.playthrough.undone = " ".join(
            undone[len(made) :] if undone[: len(made)] == made else []
        )
        self.playthrough.undo_floor = replay.last_showing or self.playthrough.undo_floor
        has_run_out = not (self.rules.has_choices or self.rules.moves(replay.position))
        self.take(replay, Status.ENDED if has_run_out else Status.PLAYING)

    def finish(self, owner: Owner) -> None:  # noqa: B027 - most kinds have nothing left to do
        """Called once the deal has been won or ended."""

    @property
    def log(self) -> list[str]:
        return self.playthrough.log.split()

    @property
    def deck(self) -> Sequence[Card | None]:
        return read_cards(self.playthrough.deck)

    def rewound(self, moves_made: int) -> Replay:
        """The deal as it stood after `moves_made` moves. Nothing is changed."""
        log = self.log[:moves_made]
        return Replay.from_a_checkpoint(self.playthrough, self.rules, self.deck, log)

    def resumed(self) -> Replay:
        """The deal as it stands, to play on. Nothing is changed."""
        return Replay(self.rules, self.deck, self.log, self.position)

    def take(self, replay: Replay, status: Status = Status.PLAYING) -> None:
        """Store these moves, and the position that they lead to, as the next revision."""
        playthrough, self.position = self.playthrough, replay.position
        former_moves = playthrough.moves_made
        playthrough.log, playthrough.position = " ".join(replay.log), self.position.to_text()
        playthrough.status = Status.WON if self.rules.is_won(self.position) else status
        playthrough.ended_at = (
            (playthrough.ended_at or clock.now()) if playthrough.is_over else None
        )
        if playthrough.is_over:
            playthrough.advice = None
        playthrough.revision, playthrough.changed_at = playthrough.revision + 1, datetime.now(UTC)
        replay.store_checkpoints(playthrough, former_moves)


class Strict(Loaded):
    """A deal whose count matters: a hint, or undoing a reveal, marks it as coached."""

    is_reviewed_unasked = True  # the statistics compare its count with par

    @property
    def must_mark_coached(self) -> bool:
        return not self.is_coached

    @property
    def undo_refusal(self) -> str | None:
        refusal = super().undo_refusal
        is_peeking = self.playthrough.moves_made <= self.playthrough.undo_floor
        if not refusal and is_peeking and not self.has_free_undo:
            return f"In a {self.what}, a move that showed a new card cannot be undone."
        return refusal

    def go_back(self, moves_made: int) -> None:
        if moves_made < self.playthrough.undo_floor:
            self.mark_coached()
        super().go_back(moves_made)
