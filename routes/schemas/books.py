"""Sessions, deals and exports."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any

from marshmallow import Schema, fields, validate

from ledger.money import MAX_BANKROLL_CENTS
from ledger.stakes import MAX_STAKE_CENTS
from ledger.text import MAX_NAME, MAX_NOTE
from routes.schemas.fields import (
    DayOrMoment,
    Flag,
    Id,
    Input,
    Moment,
    Money,
    Price,
    QueryFlag,
    QueryWhole,
    Secret,
    Text,
    Whole,
)
from routes.schemas.totals import PlayerTotalsField, TotalsField

MAX_PAGE_SIZE = 1000
_ANY_COUNT = 10**18  # each game has its own range, which the service checks and names


class Key(Secret):
    """A game's or rule set's key. A form leaves it out when it is blank."""


class NamedTerms(Input):
    name = Text(MAX_NAME)
    game = Key()
    rules = Key()
    buy_in_cents = Price(0, MAX_STAKE_CENTS)
    per_card_cents = Price(0, MAX_STAKE_CENTS)
    win_payout_cents = Price(0, MAX_STAKE_CENTS, allow_none=True)
    stop_loss_cents = Money(1, MAX_BANKROLL_CENTS, allow_none=True)
    goal_cents = Money(1, MAX_BANKROLL_CENTS, allow_none=True)


class Terms(NamedTerms):
    player_id = Id()


class NewSession(Terms):
    id = Id()
    sitting_id = Id(metadata={"description": "Seat the player here, by default on its terms."})
    started_at = Moment()


class SessionChanges(Terms):
    ended = Flag()
    reprice = Flag(metadata={"description": "Also apply the rules and stakes to booked deals."})


class DealFacts(Input):
    cards = Whole(-_ANY_COUNT, _ANY_COUNT, metadata={"description": "0 to 52 in Klondike."})
    tops = fields.Dict(
        Secret(), Secret(allow_none=True), metadata={"example": {"C": "J", "H": "4"}}
    )
    won = Flag()
    extra = Whole(
        0,
        10_000,
        allow_none=True,
        metadata={"description": "FreeCell's moves, TriPeaks' longest run."},
    )
    played_at = Moment()
    note = Text(MAX_NOTE, lines=True)


class SessionDealEntry(DealFacts):
    id = Id()


class DealChanges(DealFacts):
    session_id = Id()
    player_id = Id()


class DealEntry(DealChanges):
    id = Id()
    game = Key()
    sitting_id = Id()
    joins_sitting = Flag(
        metadata={"description": "Take the terms of a sitting that others have going on."}
    )
    guest_id = Id(metadata={"description": "The since-merged guest books that it was made in."})


class UndoQuery(Input):
    number = QueryWhole(
        validate=validate.Range(1, 2**53),
        metadata={"description": "A request numbered no higher than the last changes nothing."},
    )
    at = Moment(
        metadata={"description": "When it was done, on a phone that may have been offline."}
    )


class PageQuery(Input):
    page = QueryWhole(load_default=1, validate=validate.Range(1, 1_000_000))
    page_size = QueryWhole(load_default=50, validate=validate.Range(1, MAX_PAGE_SIZE))


class SessionQuery(PageQuery):
    player_id = Id()


class SelectionQuery(Input):
    player_id = Id()
    session_id = Id()
    game = Key()
    rules = Key()
    source = Key(validate=validate.OneOf(["real", "online"]))
    coached = QueryFlag(metadata={"description": "0 leaves out deals that took a hint."})
    start = DayOrMoment(data_key="from")
    end = DayOrMoment(data_key="to")


class ExportQuery(SelectionQuery):
    delimiter = Key(validate=validate.OneOf(["comma", "semicolon"]))


class DealsExportQuery(ExportQuery):
    columns = Key(
        validate=validate.OneOf(["complete", "short"]),
        metadata={"description": "Only the complete file restores everything."},
    )


_AS_STORED = (fields.UUID, fields.String, fields.Integer, fields.Boolean)


class Row(Schema):
    """Dumps as any schema does, but copies plain values as they are: a page holds fifty rows."""

    @cached_property
    def _plain(self) -> dict[str, Callable[[Any], Any]]:
        return {
            field.data_key or name: attrgetter(field.attribute or name)
            for name, field in self.dump_fields.items()
            if type(field) in _AS_STORED
        }

    @cached_property
    def _others(self) -> dict[str, fields.Field[Any]]:
        return {n: field for n, field in self.dump_fields.items() if type(field) not in _AS_STORED}

    def _serialize(self, obj: Any, *, many: bool = False) -> Any:
        if many:
            return [self._serialize(each) for each in obj]
        row = {key: read(obj) for key, read in self._plain.items()}
        for name, field in self._others.items():
            row[field.data_key or name] = field.serialize(name, obj, accessor=_attribute)
        return row


def _attribute(obj: Any, name: str, _default: Any) -> Any:
    """marshmallow would first try `obj[name]`, which on a tuple costs an exception."""
    return attrgetter(name)(obj)


class Priced(Row):
    id = fields.UUID()
    source = fields.String()
    game = fields.String()
    rules = fields.String()
    buy_in_cents = fields.Integer()
    per_card_cents = fields.Integer()
    win_payout_cents = fields.Integer(allow_none=True)
    deleted_at = fields.DateTime(allow_none=True)


class Session(Priced):
    sitting_id = fields.UUID()
    player_id = fields.UUID()
    name = fields.String()
    started_at = fields.DateTime(attribute="started")
    last_played_at = fields.DateTime()
    ended_at = fields.DateTime(allow_none=True)
    date_only = fields.Boolean()
    stop_loss_cents = fields.Integer(allow_none=True)
    goal_cents = fields.Integer(allow_none=True)
    totals = TotalsField()


class Deal(Priced):
    session_id = fields.UUID()
    player_id = fields.UUID()
    played_at = fields.DateTime(attribute="played")
    date_only = fields.Boolean()
    in_play = fields.Boolean()
    coached = fields.Boolean()
    extra = fields.Integer(allow_none=True)
    imported = fields.Boolean()
    cards = fields.Integer()
    won = fields.Boolean()
    payout_cents = fields.Integer()
    net_cents = fields.Integer()
    note = fields.String()


class Booking(Schema):
    deal = fields.Nested(Deal)
    session_totals = TotalsField(attribute="session.totals")
    player_totals = PlayerTotalsField(attribute="session.player")
    bankroll_cents = fields.Integer(attribute="session.player.bankroll_cents")


class Game(Schema):
    key = fields.String()
    name = fields.String()
    rules = fields.List(fields.String())
