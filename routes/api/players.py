"""Players and their bankrolls."""

from collections.abc import Sequence
from http import HTTPStatus
from uuid import UUID

from models import BankrollEntry, Player
from routes.api.blueprint import Blueprint
from routes.auth import current_owner
from routes.schemas import accounts as schemas
from services.accounts import player_merge
from services.books import bankroll, bankroll_changes, players

api = Blueprint("players", "People who share an account")


@api.post("/players")
@api.arguments(schemas.NewPlayer, as_kwargs=True)
@api.response(HTTPStatus.CREATED, schemas.Player)
def add_player(name: str, opening_cents: int = 0) -> Player:
    """Add a player."""
    return players.create(current_owner(), name, opening_cents)


@api.get("/players")
@api.response(HTTPStatus.OK, schemas.Player(many=True))
def list_players() -> Sequence[Player]:
    """Every player, the default first."""
    return players.all_of(current_owner())


@api.get("/players/<uuid:player_id>")
@api.response(HTTPStatus.OK, schemas.Player)
def show_player(player_id: UUID) -> Player:
    """One player with their totals."""
    return players.find(current_owner(), str(player_id))


@api.patch("/players/<uuid:player_id>")
@api.arguments(schemas.PlayerChanges)
@api.response(HTTPStatus.OK, schemas.Player)
def edit_player(changes: players.PlayerChanges, player_id: UUID) -> Player:
    """Rename a player, or set where their bankroll starts."""
    return players.edit(current_owner(), str(player_id), changes)


@api.post("/players/<uuid:player_id>/merge")
@api.arguments(schemas.PlayerMerge, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Player)
def merge_player(player_id: UUID, into_player_id: str) -> Player:
    """Make this player and another one, under the other's name and id. It cannot be undone."""
    return player_merge.merge(current_owner(), str(player_id), into_player_id)


@api.post("/players/<uuid:player_id>/start-afresh")
@api.arguments(schemas.Opening, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Player)
def start_afresh(player_id: UUID, opening_cents: int = 0) -> Player:
    """Restart the bankroll from now, keeping the history."""
    return bankroll_changes.start_afresh(current_owner(), str(player_id), opening_cents)


@api.get("/players/<uuid:player_id>/bankroll")
@api.response(HTTPStatus.OK, schemas.BankrollEntry(many=True))
def list_bankroll_entries(player_id: UUID) -> Sequence[BankrollEntry]:
    """The opening amount and then the fresh starts, those that were undone included."""
    return bankroll.history(players.find(current_owner(), str(player_id)), undone_too=True)


@api.patch("/players/<uuid:player_id>/bankroll/<uuid:entry_id>")
@api.arguments(schemas.BankrollEntryChanges)
@api.response(HTTPStatus.OK, schemas.Player)
def edit_bankroll_entry(
    changes: bankroll_changes.EntryChanges, player_id: UUID, entry_id: UUID
) -> Player:
    """Change the amount or the time of an opening amount or a fresh start."""
    return bankroll_changes.edit(current_owner(), str(player_id), str(entry_id), changes)


@api.delete("/players/<uuid:player_id>/bankroll/<uuid:entry_id>")
@api.response(HTTPStatus.OK, schemas.Player)
def undo_bankroll_entry(player_id: UUID, entry_id: UUID) -> Player:
    """Undo an opening amount or a fresh start."""
    return bankroll_changes.undo(current_owner(), str(player_id), str(entry_id))


@api.post("/players/<uuid:player_id>/bankroll/<uuid:entry_id>/restore")
@api.response(HTTPStatus.OK, schemas.Player)
def restore_bankroll_entry(player_id: UUID, entry_id: UUID) -> Player:
    """Bring back one that was undone."""
    return bankroll_changes.restore(current_owner(), str(player_id), str(entry_id))


@api.delete("/players/<uuid:player_id>")
@api.response(HTTPStatus.OK, schemas.Player)
def remove_player(player_id: UUID) -> Player:
    """Remove a player with their sessions and deals."""
    return players.remove(current_owner(), str(player_id))
