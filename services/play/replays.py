"""Replaying a log of moves, from stored checkpoints so that it stays quick."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select

from models import Checkpoint, Playthrough
from models.database import db
from solitaire.cards import Card
from solitaire.moves import Move, parse_move
from solitaire.position import Position
from solitaire.rules import Rules

SPACING = 25  # moves between checkpoints; replaying so many costs less than a request

_NEAREST = (
    select(Checkpoint.moves_made, Checkpoint.position)
    .filter_by(playthrough_pk=bindparam("playthrough"))
    .where(Checkpoint.moves_made <= bindparam("moves_made"))
    # A reader holds no lock, and another screen may have changed the log since it was read.
    .join(Playthrough)
    .where(Playthrough.revision == bindparam("revision"))
    .order_by(Checkpoint.moves_made.desc())
    .limit(1)
)


class Replay:
    """A deal being played in memory. It needs no lock until `Loaded.take` stores it."""

    def __init__(
        self, rules: Rules, deck: Sequence[Card | None], log: Sequence[str], position: Position
    ) -> None:
        """Begin at `position`, which is where `log` leads."""
        self.rules, self._deck = rules, deck
        self._began_after = len(log)
        self._checkpoints: dict[int, str] = {}
        self.log, self.position = list(log), position
        self.turned_up: list[int] = []  # the ids of the cards that the last move showed
        self.last_showing: int | None = None  # the number of the last move to show a new card

    @classmethod
    def from_the_deal(
        cls, rules: Rules, deck: Sequence[Card | None], log: Sequence[str] = ()
    ) -> "Replay":
        return cls(rules, deck, [], rules.start())._tell_and_make(log)

    @classmethod
    def from_a_checkpoint(
        cls, playthrough: Playthrough, rules: Rules, deck: Sequence[Card | None], log: Sequence[str]
    ) -> "Replay":
        """Replay `log`, the playthrough's own or a prefix of it, from the nearest checkpoint."""
        bounds = {
            "playthrough": playthrough.pk,
            "revision": playthrough.revision,
            "moves_made": len(log),
        }
        nearest = len(log) >= SPACING and db.session.execute(_NEAREST, bounds).first()
        if not nearest:
            return cls.from_the_deal(rules, deck, log)
        made, position = nearest
        return cls(rules, deck, log[:made], Position.from_text(position))._tell_and_make(log[made:])

    def make(self, move: Move) -> None:
        """Referee one move and make it."""
        self.position = self.rules.play(self.position, move)
        self.log.append(str(move))
        if len(self.log) % SPACING == 0:
            self._checkpoints[len(self.log)] = self.position.to_text()
        self._tell()
        if self.turned_up:
            self.last_showing = len(self.log)

    def store_checkpoints(self, playthrough: Playthrough, former_moves: int) -> None:
        """Store this replay's checkpoints, and delete those of the moves that it replaces."""
        kept = 0 if playthrough.is_over else self._began_after  # a finished deal has no undo
        if kept // SPACING < former_moves // SPACING:
            own = delete(Checkpoint).filter_by(playthrough_pk=playthrough.pk)
            db.session.execute(own.where(Checkpoint.moves_made > kept))
        if self._checkpoints and not playthrough.is_over:
            db.session.flush()  # a new playthrough gets its key
            rows = [
                {"playthrough_pk": playthrough.pk, "moves_made": made, "position": position}
                for made, position in self._checkpoints.items()
            ]
            db.session.execute(insert(Checkpoint), rows)

    def _tell(self) -> None:
        self.turned_up = self.position.awaited
        if self.turned_up:
            self.position = self.rules.reveal(self.position, self._deck)

    def _tell_and_make(self, log: Sequence[str]) -> "Replay":
        self._tell()
        for written in log:
            self.make(parse_move(written))
        return self
