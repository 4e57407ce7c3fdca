"""Sittings."""

from marshmallow import Schema, fields, pre_dump, validate

from models import Sitting as StoredSitting
from routes.schemas.books import Key, NamedTerms
from routes.schemas.fields import Id, Input, Moment
from routes.schemas.totals import TotalsField
from services.books.players import MAX_PLAYERS
from services.reports import sharing

MAX_CODE = 200


class NewSitting(NamedTerms):
    id = Id()
    player_ids = fields.List(
        Id(),
        validate=validate.Length(max=MAX_PLAYERS),
        metadata={"description": "Who is seated at the start. By default, the first player."},
    )
    started_at = Moment()


class Joining(Input):
    code = Key(required=True, validate=validate.Length(max=MAX_CODE))
    player_id = Id()


class AsPlayer(Input):
    player_id = Id()


class Invitation(Schema):
    code = fields.String()
    expires_at = fields.DateTime()


class Standing(Schema):
    name = fields.String()
    place = fields.Integer(metadata={"description": "From 1. Those who are level share one."})
    totals = TotalsField()
    playing = fields.Boolean(metadata={"description": "An online deal of theirs is open."})
    late_deals = fields.Integer(metadata={"description": "Sent by a phone after the end."})
    is_mine = fields.Boolean(metadata={"description": "A player of the caller's own account."})
    player_id = fields.UUID(allow_none=True, metadata={"description": "Null for another's."})
    session_id = fields.UUID(allow_none=True, metadata={"description": "Null for another's."})
    member_id = fields.UUID(
        allow_none=True, metadata={"description": "Their account's place in a shared sitting."}
    )


class Sitting(Schema):
    id = fields.UUID()
    name = fields.String()
    source = fields.String()
    game = fields.String()
    rules = fields.String()
    buy_in_cents = fields.Integer()
    per_card_cents = fields.Integer()
    win_payout_cents = fields.Integer(allow_none=True)
    stop_loss_cents = fields.Integer(allow_none=True)
    goal_cents = fields.Integer(allow_none=True)
    is_private = fields.Boolean(metadata={"description": "Newcomers do not take its terms."})
    is_a_visit = fields.Boolean(metadata={"description": "Another account opened it."})
    ended_at = fields.DateTime(allow_none=True)
    is_final = fields.Boolean(metadata={"description": "A shared one has been ended, or lapsed."})
    recounted_at = fields.DateTime(allow_none=True)
    is_shared = fields.Boolean(metadata={"description": "Other accounts have been invited."})
    is_host = fields.Boolean()
    version = fields.String(
        allow_none=True, metadata={"description": "Of a shared sitting: its ETag, unquoted."}
    )
    standings = fields.List(fields.Nested(Standing), metadata={"description": "Best first."})

    @pre_dump
    def as_seen(self, sitting: StoredSitting, **_kwargs: object) -> dict[str, object]:
        stored = {name: getattr(sitting, name, None) for name in self.fields}
        return stored | sharing.seen(sitting)._asdict() | self.more_of(sitting)

    def more_of(self, _sitting: StoredSitting) -> dict[str, object]:
        return {}


class EndedSittings(Schema):
    sittings = fields.List(fields.Nested(Sitting))
