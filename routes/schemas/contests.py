"""The daily deal and challenges."""

from marshmallow import Schema, fields

from routes.schemas.fields import Day, Id
from routes.schemas.sittings import AsPlayer


class Daily(Schema):
    date = fields.Date()
    playthrough_id = fields.UUID(allow_none=True)
    streak = fields.Integer(metadata={"description": "Days in a row, up to today or yesterday."})


class PastDay(AsPlayer):
    date = Day(required=True)


class NewChallenge(AsPlayer):
    playthrough_id = Id(required=True)


class ChallengeResult(Schema):
    name = fields.String()
    cards = fields.Integer()
    won = fields.Boolean()
    coached = fields.Boolean()
    was_practice = fields.Boolean()
    was_on_device = fields.Boolean(metadata={"description": "Its count was not refereed."})
    is_mine = fields.Boolean()


class Challenge(Schema):
    code = fields.String()
    challenger = fields.String()
    game = fields.String()
    rules = fields.String()
    daily = fields.Date(
        allow_none=True, metadata={"description": "The try is the attempt at this day's deal."}
    )
    playthrough_id = fields.UUID(allow_none=True, metadata={"description": "The caller's own."})
    results = fields.List(
        fields.Nested(ChallengeResult),
        allow_none=True,
        metadata={"description": "Best first. Null until the caller's own deal is over."},
    )
    par = fields.Integer(allow_none=True)
    proven = fields.Boolean()
