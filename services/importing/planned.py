"""A file's deals, once they have their players, sittings, sessions and ids."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.importing.deals import FileDeal
from ledger.importing.problems import Problem


@dataclass
class PlannedSession:
    player_id: str
    first: FileDeal
    last: FileDeal
    sitting_id: str = ""

    def take(self, deal: FileDeal) -> None:
        """Add the session's next deal. A deal that was moved in sets no times or terms."""
        if not deal.moved_in:
            self.first, self.last = deal if self.first.moved_in else self.first, deal


class PlannedDeal(NamedTuple):
    session_id: str
    deal: FileDeal
    row_key: str | None


class Takeover(NamedTuple):
    """Renaming the account's only player, who has no deals, to an export's first player."""

    player_id: str
    former_name: str
    name: str


@dataclass
class Plan:
    """What an import will add. Dictionaries are by id; sessions and deals are in order of play."""

    new_players: dict[str, str] = field(default_factory=dict)  # their names
    holder: str | None = None  # the name of the player who has this sheet already, if not the first
    takeover: Takeover | None = None
    sessions: dict[str, PlannedSession] = field(default_factory=dict)
    deals: dict[str, PlannedDeal] = field(default_factory=dict)
    # The rows with an opening amount or fresh starts, each with its deal's id.
    bankroll_rows: list[tuple[str, FileDeal]] = field(default_factory=list)
    openings: dict[str, tuple[str, int]] = field(default_factory=dict)  # a name, and cents
    problems: list[Problem] = field(default_factory=list)
