"""Imports."""

from typing import Any

from marshmallow import Schema, fields, validate
from webargs.fields import DelimitedList

from ledger import clock
from ledger.importing.choices import BLANK_CELLS, BLANK_COUNTS, PLACE, UNDATED_ROWS
from ledger.importing.columns import IGNORED, ROLES
from ledger.importing.dates import ORDERS
from ledger.importing.grid import Use
from ledger.importing.sheets import MAX_LINES
from ledger.money import MAX_BANKROLL_CENTS
from ledger.stakes import MAX_STAKE_CENTS
from routes.schemas.books import Key
from routes.schemas.fields import Id, Input, QueryFlag, QueryWhole, Text, Zone
from routes.schemas.totals import Totals, dump_totals
from services.importing import imports

SAMPLE_DEALS = 8


class ImportQuery(Input):
    dry_run = QueryFlag(load_default=False)
    date_order = Key(validate=validate.OneOf(list(ORDERS)))
    tz = Zone()
    player_id = Id()
    columns = DelimitedList(
        Key(validate=validate.OneOf([*ROLES, IGNORED])),
        metadata={"description": "What each column holds, in order. `-` leaves one out."},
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
    undated_rows = Key(
        validate=validate.OneOf(UNDATED_ROWS),
        metadata={"description": "What a row with no date is, where a row is the sum of others."},
    )
    blank_cells = Key(
        validate=validate.OneOf(BLANK_CELLS),
        metadata={"description": "What a blank player, game, rule set or stake stands for."},
    )
    blank_counts = Key(
        validate=validate.OneOf(BLANK_COUNTS),
        metadata={"description": "What a row is that has no count, and the money of no cards."},
    )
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
