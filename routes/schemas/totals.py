"""Totals in answers."""

from typing import Any

from marshmallow import Schema, fields

from ledger import totals


class Totals(Schema):
    deals = fields.Integer()
    wins = fields.Integer()
    cards = fields.Integer()
    buy_in_cents = fields.Integer()
    payout_cents = fields.Integer()
    net_cents = fields.Integer()


class PlayerTotals(Totals):
    by_game = fields.Dict(fields.String(), fields.Nested(Totals))


_NAMES = tuple(Totals().fields)


def dump_totals(sums: totals.Totals) -> dict[str, Any]:
    """As the Totals schema dumps, at a tenth of the cost: every booking answers with three."""
    return {name: getattr(sums, name) for name in _NAMES}


class TotalsField(fields.Nested):
    def __init__(self, **options: Any) -> None:
        super().__init__(Totals, **options)

    def _serialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:  # type: ignore[override]
        return dump_totals(value)


class PlayerTotalsField(fields.Nested):
    """A player's totals, read from the player at `attribute` or else from the object itself."""

    def __init__(self, **options: Any) -> None:
        super().__init__(PlayerTotals, **options)

    def get_value(self, obj: Any, attr: str, *args: Any, **kwargs: Any) -> Any:
        return super().get_value(obj, attr, *args, **kwargs) if self.attribute else obj

    def _serialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:  # type: ignore[override]
        played = {game: row.totals for game, row in value.by_game.items() if row.total_deals}
        by_game = {game: dump_totals(sums) for game, sums in played.items()}
        return dump_totals(value.totals) | {"by_game": by_game}
