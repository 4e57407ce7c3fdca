"""How often following the hints has won, as `benchmarks.hints` measured it."""

import json
from functools import cache
from pathlib import Path

RATES = Path(__file__).with_name("rates.json")


@cache
def hinted_wins(game: str, rules: str) -> tuple[int, int] | None:
    """The deals won and played by following the hints, or None if that was not measured."""
    figures = json.loads(RATES.read_text()).get(f"{game} {rules}")
    return (figures[0], figures[1]) if figures else None
