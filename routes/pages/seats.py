"""Which of an account's players this browser shows."""

from collections.abc import Sequence

from flask import session

from models import Player


def seated(everyone: Sequence[Player], player_id: str | None = None) -> Player:
    """That player, or else the one last chosen here. The default stands in for an unknown one."""
    chosen = player_id or session.get("player_id")
    return next((player for player in everyone if player.id == chosen), everyone[0])


def seat(player_id: str) -> None:
    if session.get("player_id") != player_id:
        session["player_id"] = player_id
