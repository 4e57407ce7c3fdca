"""Accounts and tokens."""

from collections.abc import Sequence
from http import HTTPStatus
from uuid import UUID

from models import Token
from routes import admission
from routes.api.blueprint import Blueprint
from routes.auth import current_owner, current_token
from routes.schemas import accounts as schemas
from routes.turns import PASSWORDS, queues_for
from services.accounts import accounts, tokens
from services.books import players
from services.owner import Owner

api = Blueprint("accounts", "Signing up and in")


@api.post("/accounts")
@queues_for(PASSWORDS)
@api.public
@api.arguments(schemas.SignUp, as_kwargs=True)
@api.response(HTTPStatus.CREATED, schemas.IssuedToken)
def sign_up(name: str, password: str, tz: str = "UTC") -> dict[str, str]:
    """Sign up."""
    admission.admit_account()
    return accounts.sign_up(name, password, tz)._asdict()


@api.post("/tokens")
@queues_for(PASSWORDS)
@api.public
@api.arguments(schemas.Credentials, as_kwargs=True)
@api.response(HTTPStatus.CREATED, schemas.IssuedToken)
def sign_in(name: str, password: str) -> dict[str, str]:
    """Sign in. The token lasts until it is revoked."""
    with admission.password_attempt(name):
        return accounts.sign_in(name, password)._asdict()


@api.get("/tokens")
@api.response(HTTPStatus.OK, schemas.Token(many=True))
def list_tokens() -> Sequence[Token]:
    """List the account's API tokens, without their secrets."""
    return tokens.api_tokens(current_owner())


@api.delete("/tokens/<uuid:token_id>")
@api.response(HTTPStatus.NO_CONTENT)
def revoke_token(token_id: UUID) -> None:
    """Revoke a token."""
    tokens.revoke(current_owner(), str(token_id))


@api.get("/me")
@api.response(HTTPStatus.OK, schemas.Me)
def show_account() -> dict[str, object]:
    """The account, its players and their totals."""
    return _with_players(current_owner())


@api.patch("/me")
@api.arguments(schemas.AccountChanges, as_kwargs=True)
@api.response(HTTPStatus.OK, schemas.Me)
def edit_account(tz: str | None = None, name: str | None = None) -> dict[str, object]:
    """Change the account's name or time zone."""
    return _with_players(accounts.edit(current_owner(), name=name, tz=tz))


@api.post("/me/password")
@queues_for(PASSWORDS)
@api.arguments(schemas.PasswordChange, as_kwargs=True)
@api.response(HTTPStatus.NO_CONTENT)
def change_password(password: str, new_password: str) -> None:
    """Change the password. Other browsers are signed out."""
    with admission.password_attempt(current_owner().name):
        accounts.change_password(
            current_owner(), password, new_password, keep_token=current_token()
        )


@api.delete("/me")
@queues_for(PASSWORDS)
@api.arguments(schemas.Confirmation, as_kwargs=True)
@api.response(HTTPStatus.NO_CONTENT)
def close_account(password: str) -> None:
    """Erase the account and all its books."""
    with admission.password_attempt(current_owner().name):
        accounts.close(current_owner(), password)


def _with_players(owner: Owner) -> dict[str, object]:
    return owner._asdict() | {"players": players.all_of(owner)}
