"""Accounts, tokens and players."""

from marshmallow import Schema, fields

from ledger.money import MAX_BANKROLL_CENTS
from ledger.text import MAX_NAME
from routes.schemas.fields import Id, Input, Moment, Money, Secret, Text, Zone
from routes.schemas.totals import PlayerTotalsField


class Credentials(Input):
    name = Text(MAX_NAME, shortest=1, required=True)
    password = Secret(required=True)


class SignUp(Credentials):
    tz = Zone()


class AccountChanges(Input):
    name = Text(MAX_NAME, shortest=1)
    tz = Zone()


class PasswordChange(Input):
    password = Secret(required=True)
    new_password = Secret(required=True)


class Confirmation(Input):
    password = Secret(load_default="")


class NewToken(Input):
    name = Text(MAX_NAME, load_default="")


class Opening(Input):
    opening_cents = Money(-MAX_BANKROLL_CENTS, MAX_BANKROLL_CENTS)


class NewPlayer(Opening):
    name = Text(MAX_NAME, shortest=1, required=True)


class PlayerChanges(Opening):
    name = Text(MAX_NAME, shortest=1)
    bankroll_since = Moment(allow_none=True)


class PlayerMerge(Input):
    into_player_id = Id(required=True)


class BankrollEntryChanges(Input):
    amount_cents = Money(-MAX_BANKROLL_CENTS, MAX_BANKROLL_CENTS)
    at = Moment()


class BankrollEntry(Schema):
    id = fields.UUID()
    kind = fields.String(metadata={"description": "opening or fresh_start."})
    at = fields.DateTime()
    amount_cents = fields.Integer()
    deleted_at = fields.DateTime(allow_none=True)


class IssuedToken(Schema):
    id = fields.UUID()
    token = fields.String()


class Token(Schema):
    id = fields.UUID()
    name = fields.String()
    created_at = fields.DateTime()


class Player(Schema):
    id = fields.UUID()
    name = fields.String()
    totals = PlayerTotalsField()
    opening_cents = fields.Integer()
    bankroll_since = fields.DateTime(allow_none=True)
    bankroll_cents = fields.Integer()


class Me(Schema):
    id = fields.UUID()
    name = fields.String(allow_none=True)
    tz = fields.String()
    players = fields.List(fields.Nested(Player))
