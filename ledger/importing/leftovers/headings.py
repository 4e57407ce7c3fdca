"""Accounting for titles, headings and boxes: each has no money in it, or else it is left over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.importing import headers
from ledger.importing.apply import Applied
from ledger.importing.cells import words
from ledger.importing.cells.calendar import describes
from ledger.importing.cells.figures import figure_in, is_blank
from ledger.importing.deals import in_words
from ledger.importing.leftovers.leftover import LEAVE_OUT, Change, Leftover, as_opening, of_rows
from ledger.importing.mapping import Mapping
from ledger.importing.problems import Unreadable, clipped
from ledger.importing.titles import Title
from ledger.stakes import MAX_STAKE_CENTS, Stakes


def with_money(applied: Applied) -> Iterator[Leftover]:
    """An amount outside the deals may be their stakes, or a deal that has lost its date."""
    choices, usual = applied.choices, applied.reader.usual_stakes
    prices: dict[int, tuple[Title, Sequence[int]]] = {}
    for title, label in _labelled(applied):
        names_stakes = words.says(f"{label} {title.text}", "stakes", "price")
        is_a_figure = not names_stakes and not (title.amounts[1:] and title.text == title.cell(0))
        if title.opening or str(title.row) in choices.opening:
            if (
                title.amounts[1:]
                and not title.is_below
                and (names_stakes or words.names_money(title.text))
            ):
                prices[title.row] = title, title.amounts[1:]
        elif words.says(label, "total") or (
            words.says(label, "statistic", "games") and is_a_figure
        ):
            continue
        elif title.is_below and _has_a_result(applied, title) and not names_stakes:
            is_first = title.amounts and title.follows == len(applied.lines) * (
                applied.mapping.runs < 0
            )
            cause = f'is no deal, since it has no date or no figure: "{clipped(title.text)}"'
            yield of_rows(
                choices, [title.row], cause, *[as_opening(choices, title.row)] * bool(is_first)
            )
        elif title.has_money:
            prices[title.row] = title, title.amounts
    amounts = {abs(cents) for _, found in prices.values() for cents in found}
    is_said = (choices.buy_in_cents, choices.per_card_cents) != (None, None)
    are_usual = amounts and amounts <= {usual.buy_in_cents, usual.per_card_cents}
    if prices and not (is_said or are_usual or {"buy_in", "per_card"} <= applied.mapping.at.keys()):
        titles = [title for title, _ in prices.values()]
        yield _of_prices(applied, titles, sorted(n for n in amounts if n <= MAX_STAKE_CENTS))


def with_names(applied: Applied) -> Iterator[Leftover]:
    """A heading between the deals may be another player's name."""
    named = [
        title
        for title, _ in _labelled(applied)
        if title.is_below and title.name and title.follows < len(applied.lines)
        if not describes(title.name, applied.lines[title.follows].day)
    ]
    is_settled = applied.choices.headings or "player" in applied.mapping.at
    if not is_settled and any(title.follows for title in named):
        yield Leftover(
            f"Row {named[-1].row} heads the deals under it.",
            f"What is {clipped(named[-1].name)}?",
            "headings",
            [
                Change("A player", {"headings": "players"}),
                Change("Only a heading", {"headings": "titles"}),
            ],
            [title.row for title in named],
        )


def _labelled(applied: Applied) -> Iterator[tuple[Title, str]]:
    """The titles still in question. Bare figures are labelled by the row over them."""
    settled, above = set(applied.choices.leave_out), None
    for title in (each for each in applied.titles if str(each.row) not in settled):
        if title.is_below and headers.names_a_date(title.cells) and "," in title.text:
            _check_header(applied.mapping, title)
        elif above and above.row == title.row - 1 and not words.WORD.search(title.text):
            yield title, above.text
        else:
            yield title, title.label
        above = title


def _check_header(mapping: Mapping, title: Title) -> None:
    """A second block of deals under another header would be read by the first's."""
    for at in (*mapping.results, mapping.date_at) if mapping.header else ():
        cells = (title.cell(at), mapping.head(at))
        if len({headers.role_named(cell) or words.plain(cell) for cell in cells}) > 1:
            raise Unreadable(
                f"Row {title.row} begins a second header, unlike the first. "
                "Import each part by itself."
            )


def _has_a_result(applied: Applied, title: Title) -> bool:
    cells = (title.cell(at) for at in applied.mapping.results)
    # A header's second row may give units, such as ($).
    return any(not is_blank(cell) and (title.follows or figure_in(cell)) for cell in cells)


def _of_prices(applied: Applied, titles: Sequence[Title], amounts: Sequence[int]) -> Leftover:
    usual, first = applied.reader.usual_stakes, titles[0]
    if amounts[1:]:
        others = [Stakes(amounts[-1], amounts[0])]
    elif amounts:
        others = [
            replace(usual, buy_in_cents=amounts[0]),
            replace(usual, per_card_cents=amounts[0]),
        ]
    else:
        others = [Stakes(2 * usual.buy_in_cents, 2 * usual.per_card_cents)]
    *stated, unchanged = (
        {"buy_in_cents": each.buy_in_cents, "per_card_cents": each.per_card_cents}
        for each in (*others, usual)
    )
    changes = [Change(in_words(a), b) for a, b in zip(others, stated, strict=True)]
    if len(first.amounts) == 1 and not words.says(first.text, "stakes", "game"):
        changes.insert(0, as_opening(applied.choices, first.row))
    return Leftover(
        f'Row {first.row} speaks of money: "{clipped(first.text)}". '
        "If the stakes changed, give each row its own in two columns.",
        f"What is row {first.row}?",
        "buy_in_cents",
        [*changes, Change(f"{LEAVE_OUT}: {in_words(usual)}", unchanged)],
        [title.row for title in titles],
    )
