"""Places in a club's tables."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Ranked = TypeVar("Ranked")


def placed(rows: Iterable[Ranked], rank: Callable[[Ranked], Any]) -> Iterator[tuple[Ranked, int]]:
    """Yield each row with its place, lowest rank first. Rows that tie share a place."""
    first_at: dict[Any, int] = {}
    for number, row in enumerate(sorted(rows, key=rank), 1):
        yield row, first_at.setdefault(rank(row), number)
