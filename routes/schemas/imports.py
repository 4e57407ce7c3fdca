"""Imports."""

from typing import Any

from marshmallow import Schema, fields, validate
from webargs.fields import DelimitedList

from ledger import clock
from ledger.importing.cells.dates import ORDERS
from ledger.importing.files.sheets import MAX_LINES
from ledger.importing.mapping import IGNORED, OPEN, PLACE, ROLES, WORDED
from ledger.importing.preview import Use
from ledger.money import MAX_BANKROLL_CENTS
from ledger.stakes import MAX_STAKE_CENTS
from ledger.text import MAX_NAME
from routes.schemas.books import Key
from routes.schemas.fields import Id, Input, QueryFlag, QueryWhole, Text, Zone
from routes.schemas.totals import Totals, dump_totals
from services.importing import imports

SAMPLE_DEALS = 8
_OPENING = r"(?:[1-9][0-9]{0,6}|sum|none)\Z"


def _worded(option: str, description: str) -> Key:
    return Key(validate=validate.OneOf(WORDED[option]), metadata={"description": description})


class ImportQuery(Input):
    dry_run = QueryFlag(load_default=False)
    date_order = Key(validate=validate.OneOf(list(ORDERS)))
    tz = Zone()
    player_id = Id()
    columns = DelimitedList(
        Key(validate=validate.OneOf([*ROLES, IGNORED, OPEN])),
        metadata={
            "description": "What each column holds. `-` leaves one out, and `?` leaves it open."
        },
    )
    sheet = Key()
    buy_in_cents = QueryWhole(validate=validate.Range(0, MAX_STAKE_CENTS))
    per_card_cents = QueryWhole(validate=validate.Range(0, MAX_STAKE_CENTS))
    header_row = QueryWhole(
        validate=validate.Range(0, MAX_LINES), metadata={"description": "0 if there is none."}
    )
    year = QueryWhole(
        validate=validate.Range(clock.FIRST_YEAR, clock.LAST_YEAR),
        metadata={"description": "Of the first date, where the dates have none."},
    )
    running_from_cents = QueryWhole(
        validate=validate.Range(-MAX_BANKROLL_CENTS, MAX_BANKROLL_CENTS),
        metadata={"description": "What a running total stood at before its first deal."},
    )
    undated_rows = _worded("undated_rows", "What a row with no date is, where it may be a sum.")
    blank_cells = _worded("blank_cells", "What a blank player, game, rule set or stake stands for.")
    blank_counts = _worded("blank_counts", "What a row is that has no count, and a full loss.")
    turned_dates = _worded("turned_dates", "Whether a spreadsheet took some days for months.")
    headings = _worded("headings", "What the names between the deals are.")
    many_rows = _worded("many_rows", "For a question about more than 100 rows.")
    alike = _worded("alike", "What deals are that match the account's by day and count.")
    opening = DelimitedList(
        Key(validate=validate.Regexp(_OPENING, error="must be a row such as 2, sum or none.")),
        metadata={"description": "Rows that have opening amounts, `sum`, or `none` for the rest."},
    )
    player = Text(MAX_NAME, metadata={"description": "A name for the rows that have none."})
    leave_out = DelimitedList(
        Key(
            validate=validate.Regexp(PLACE, error="must be a row such as 7, or a cell such as C7.")
        ),
        metadata={"description": "Rows such as `7`, and cells of deals across such as `C7`."},
    )
    keep = DelimitedList(
        QueryWhole(validate=validate.Range(1, MAX_LINES)),
        metadata={"description": "Rows that are deals, though they look like totals."},
    )
    name = Text(255, load_default="", metadata={"description": "Shown in the list of imports."})
    progress = QueryFlag(
        load_default=False,
        metadata={"description": "Stream JSON lines: `{stage, done, total}`, then `{status, ..}`."},
    )


class Column(Schema):
    header = fields.String()
    role = fields.String()
    sample = fields.String()
    fits = fields.List(fields.String(), metadata={"description": "The roles that suit its cells."})


class ImportAnswer(Schema):
    """Options to send again, and what the file would then hold."""

    label = fields.String()
    options = fields.Dict(keys=fields.String(), values=fields.String())
    deals = fields.Integer()
    net_cents = fields.Integer()
    opening_cents = fields.Integer(allow_none=True)
    problems = fields.Integer()


class Arrival(Schema):
    player = fields.String()
    deals = fields.Integer()
    first_day = fields.Date()
    last_day = fields.Date()
    net_cents = fields.Integer()


class SampleDeal(Schema):
    row = fields.Integer()
    played_at = fields.String()
    date_only = fields.Boolean()
    player = fields.String()
    game = fields.String()
    cards = fields.Integer()
    net_cents = fields.Integer()
    note = fields.String()


class GridRow(Schema):
    row = fields.Integer()
    use = fields.Enum(Use, by_value=True)
    cells = fields.List(fields.String())
    deals = fields.List(
        fields.Integer(), metadata={"description": "The columns, from 0, read as a deal's result."}
    )


class Layout(Schema):
    """How the file was read."""

    format = fields.String()
    sheets = fields.List(fields.String())
    columns = fields.List(fields.Nested(Column))
    date_order = fields.String(allow_none=True)
    notices = fields.List(fields.String())
    warnings = fields.List(
        fields.String(), metadata={"description": "Those of the notices that need a look."}
    )
    offers = fields.List(fields.Nested(ImportAnswer))
    header_row = fields.Integer(metadata={"description": "0 if there is none."})
    grid = fields.List(
        fields.Nested(GridRow),
        metadata={"description": "The sheet's top and foot, and the rows that need a look."},
    )


class Outcome(Layout):
    """Describes what `present` returns."""

    imported = fields.Integer()
    duplicates = fields.Integer()
    bankroll_entries = fields.Integer(
        metadata={"description": "How many opening amounts and fresh starts come in."}
    )
    arriving = fields.List(fields.Nested(Arrival), metadata={"description": "The new deals."})
    totals = fields.Nested(Totals)
    import_id = fields.UUID(allow_none=True)
    new_players = fields.List(fields.String())
    sample = fields.List(fields.Nested(SampleDeal))


class Import(Schema):
    id = fields.UUID()
    name = fields.String()
    deals = fields.Integer()
    net_cents = fields.Integer()
    created_at = fields.DateTime()


class Overlap(Schema):
    id = fields.UUID()
    name = fields.String()
    deals = fields.Integer()


class PastImport(Import):
    overlapped_by = fields.List(
        fields.Nested(Overlap),
        metadata={"description": "Later imports whose files have deals that this one holds."},
    )

    def get_attribute(self, obj: imports.Past, attr: str, default: object) -> object:
        if attr != "overlapped_by":
            return getattr(obj.record, attr)
        return [{"id": one.id, "name": one.name, "deals": n} for one, n in obj.overlapped_by]


def present(outcome: imports.Outcome) -> dict[str, Any]:
    deals = outcome.reading.deals
    ends = deals if len(deals) <= SAMPLE_DEALS else deals[: SAMPLE_DEALS - 2] + deals[-2:]
    return imports.describe(outcome.reading) | {
        "imported": outcome.imported,
        "duplicates": outcome.duplicates,
        "bankroll_entries": outcome.bankroll_entries,
        "arriving": Arrival(many=True).dump(outcome.arriving),
        "totals": dump_totals(outcome.totals),
        "import_id": outcome.import_id,
        "new_players": outcome.new_players,
        "sample": [
            {
                "row": deal.row,
                "played_at": deal.played.isoformat(),
                "date_only": deal.date_only,
                "player": deal.player,
                "game": deal.score.game,
                "cards": deal.score.cards,
                "net_cents": deal.score.stakes.net_cents(deal.score.cards, won=deal.score.won),
                "note": deal.note,
            }
            for deal in ends
        ],
    }
