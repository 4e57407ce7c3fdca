"""Laying out the cards. A deal is a list of places, one for each card from the top of the deck."""

from collections.abc import Iterable, Sequence

from solitaire.position import Position

Place = tuple[str, bool]  # a pile, and whether the card lies face up


def numbered(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number}" for number in range(1, count + 1))


def in_rows(
    piles: Sequence[str], sizes: Sequence[int], hidden: Sequence[int] | None = None
) -> list[Place]:
    """Row by row, left to right. `hidden` is how many lie face down at the bottom of each pile."""
    columns = list(zip(piles, sizes, hidden or [0] * len(piles), strict=True))
    return [
        (pile, row >= down)
        for row in range(max(sizes))
        for pile, size, down in columns
        if row < size
    ]


def deal(piles: Iterable[str], places: Sequence[Place], cards: int) -> Position:
    """What is left over becomes the stock."""
    laid: dict[str, list[int]] = {pile: [] for pile in piles}
    for card, (pile, _) in enumerate(places):
        laid[pile].append(card)
    if cards > len(places):
        laid["S"] = list(reversed(range(len(places), cards)))
    return Position.dealt(laid, (card for card, (_, is_up) in enumerate(places) if is_up))
