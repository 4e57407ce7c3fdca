"""The pad's seats, ending a session by its time, and a session kept on paper."""

from marshmallow import Schema, fields

from models import Sitting as StoredSitting
from routes.schemas import accounts, books
from routes.schemas.books import Key
from routes.schemas.fields import Day, Id, Input, Moment, Text
from routes.schemas.sittings import Sitting
from services.reports import pad
from solitaire.catalogue import GAMES


class SeatsQuery(Input):
    game = Key()


class Ending(SeatsQuery):
    ended_at = Moment()
    guest_id = Id(metadata={"description": "The since-merged guest books that it was made in."})


class PaperEvening(books.Terms):
    counts = Text(5000, lines=True, required=True, metadata={"example": "7 11 0 52"})
    day = Day()
    id = Id()


class Stakes(Schema):
    buy_in_cents = fields.Integer()
    per_card_cents = fields.Integer()
    win_payout_cents = fields.Integer(allow_none=True)


class NextTerms(Schema):
    rules = fields.String()
    stakes = fields.Nested(Stakes)


class _Passes(fields.Integer):
    def get_value(self, obj: pad.Seat, *_args: object, **_kwargs: object) -> int | None:  # type: ignore[override]
        return GAMES[obj.terms.game].rules[obj.terms.rules].passes


class Seat(Schema):
    player = fields.Nested(accounts.Player)
    former_ids = fields.List(fields.UUID())
    session = fields.Nested(books.Session, allow_none=True)
    rules = fields.String(attribute="terms.rules")
    passes = _Passes(allow_none=True)
    stakes = fields.Nested(Stakes, attribute="terms.stakes")
    opens_on = fields.Nested(
        NextTerms, metadata={"description": "The terms of a sitting that they would open."}
    )
    is_new_to_game = fields.Boolean(
        metadata={"description": "They have no real-card terms of their own for this game."}
    )
    deals = fields.List(fields.Nested(books.Deal))


class RunningSitting(Sitting):
    player_ids = fields.List(fields.UUID(), metadata={"description": "In the order seated."})

    def more_of(self, sitting: StoredSitting) -> dict[str, object]:
        return {"player_ids": pad.seated_ids(sitting)}


class Seats(Schema):
    account_id = fields.UUID()
    is_guest = fields.Boolean()
    tz = fields.String(metadata={"description": "The zone that dates the account's deals."})
    now = fields.DateTime()
    long_break_seconds = fields.Integer()
    seats = fields.List(fields.Nested(Seat))
    sittings = fields.List(
        fields.Nested(RunningSitting),
        metadata={"description": "Those going on, last played first."},
    )


class Ended(Schema):
    session = fields.Nested(books.Session, allow_none=True)
