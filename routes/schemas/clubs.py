"""Clubs."""

from marshmallow import Schema, fields, validate

from ledger import periods
from ledger.text import MAX_NAME
from routes.schemas.books import Key, PageQuery
from routes.schemas.fields import Day, Id, Input, Text
from routes.schemas.totals import TotalsField
from services.clubs.members import Membership


class NewClub(Input):
    id = Id()
    name = Text(MAX_NAME, shortest=1, required=True)
    player_id = Id()


class ClubChanges(Input):
    name = Text(MAX_NAME, shortest=1)
    organiser_id = Id(metadata={"description": "The member to hand the club over to."})


class ClubSitting(Input):
    sitting_id = Id(required=True)


class ClubChoice(Input):
    club_id = Id(required=True)


class DayQuery(Input):
    date = Day(metadata={"description": "By default, today in the account's time zone."})
    player_id = Id()


class PeriodQuery(DayQuery):
    period = Key(load_default="week", validate=validate.OneOf(periods.KINDS))


class SeasonQuery(DayQuery):
    page = PageQuery().fields["page"]


class FileQuery(Input):
    delimiter = Key(validate=validate.OneOf(["comma", "semicolon"]))


class Member(Schema):
    id = fields.UUID()
    name = fields.String()
    is_mine = fields.Boolean()
    is_organiser = fields.Boolean()


class Named(Schema):
    id = fields.UUID()
    name = fields.String()


class Club(Named):
    code = fields.String(allow_none=True, metadata={"description": "Null but for the organiser."})
    members = fields.List(fields.Nested(Member))


def present_club(membership: Membership) -> dict[str, object]:
    club = membership.club
    code = club.code if membership.is_organiser else None
    return {"id": club.id, "name": club.name, "code": code, "members": membership.members}


class Link(Schema):
    code = fields.String()


class _OfMember(Schema):
    member_id = fields.UUID(attribute="member.id")
    name = fields.String(attribute="member.name")
    place = fields.Integer(allow_none=True)


class DailyResult(_OfMember):
    cards = fields.Integer(allow_none=True)
    coached = fields.Boolean(allow_none=True, metadata={"description": "It took a hint."})
    is_over = fields.Boolean()
    seen_before = fields.Boolean(
        metadata={"description": "That account had been dealt the deck, so it has no place."}
    )


class DailyResults(Schema):
    date = fields.Date()
    results = fields.List(fields.Nested(DailyResult))


class DailyStanding(_OfMember):
    days = fields.Integer()
    cards = fields.Integer()
    net_cents = fields.Integer()
    coached_days = fields.Integer(attribute="coached")


class _OfPeriod(Schema):
    first = fields.Date(data_key="from")
    last = fields.Date(data_key="to")


class DailyStandings(_OfPeriod):
    standings = fields.List(fields.Nested(DailyStanding))


class SittingStanding(_OfMember):
    sittings = fields.Integer()
    totals = TotalsField()


class BySource(Schema):
    real = fields.List(fields.Nested(SittingStanding))
    online = fields.List(fields.Nested(SittingStanding))


class ClubStakes(Schema):
    buy_in_cents = fields.Integer()
    per_card_cents = fields.Integer()
    win_payout_cents = fields.Integer(allow_none=True)


class PlayedSitting(Schema):
    id = fields.UUID(attribute="party.id")
    name = fields.String(attribute="party.name")
    date = fields.Date(attribute="party.day")
    game = fields.String(attribute="game.key", dump_default=None, allow_none=True)
    counts = fields.Boolean(metadata={"description": "Two of the club's members played in it."})
    unusual_stakes = fields.List(fields.Nested(ClubStakes))
    late_deals = fields.Integer()
    recounted_at = fields.DateTime(attribute="party.recounted_at", allow_none=True)
    results = fields.Nested(BySource)


class Season(_OfPeriod):
    tables = fields.Nested(BySource)
    sittings = fields.List(fields.Nested(PlayedSitting))
