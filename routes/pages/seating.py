"""Which of an account's players this browser shows."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from flask import session

from models import Player
from routes.auth import signed_in
from services.books import players
from services.errors import NotFound


class Seating(NamedTuple):
    """A stranger has no players, so none is seated."""

    everyone: Sequence[Player]
    player: Player | None

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def is_shared(self) -> bool:
        """Whether a page has to say whose deal it shows."""
        return len(self.everyone) > 1


def seating(player_id: str | None = None) -> Seating:
    """Seat that player, or else the one last chosen here. The default replaces an unknown one."""
    owner = signed_in()
    if owner is None:
        return Seating([], None)
    everyone, chosen = players.all_of(owner), player_id or session.get("player_id")
    player = next((each for each in everyone if each.id == chosen), None)
    if chosen and not player:
        with suppress(NotFound):
            player = players.find(owner, chosen)  # whom a merged player became
    return Seating(everyone, player or everyone[0])


def seat(player_id: str, *, from_pad: bool = False) -> None:
    """Remember the choice in this browser's cookie.

    The pad keeps its own seat, which moves offline and by turns. So a choice made elsewhere gets
    a mark, and the pad follows each mark once.
    """
    if session.get("player_id") != player_id:
        session["player_id"] = player_id
    if from_pad:
        session.pop("seat_choice", None)
    else:
        session["seat_choice"] = secrets.token_hex(4)


def last_choice() -> str | None:
    """The mark of the last choice of player, unless the pad itself made it."""
    return session.get("seat_choice")
