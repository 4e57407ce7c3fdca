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

_SUMMARY = ("total", "statistic", "games")


def with_money(applied: Applied) -> Iterator[Leftover]:
    """Amounts outside the deals may be their stakes, or what the bankroll began with."""
    choices, usual = applied.choices, applied.reader.usual_stakes
    are_stakes_known = {"buy_in", "per_card"} <= applied.mapping.at.keys() or (
        (choices.buy_in_cents, choices.per_card_cents) != (None, None)
    )
    prices = []
    for title, label in _labelled(applied):
        cause = f'is no deal, but has an amount: "{clipped(title.text)}"'
        if words.says(label, "opening"):
            is_said = choices.opening or choices.running_from_cents is not None
            if title.amounts and not is_said:
                declined = Change(LEAVE_OUT, {"opening": "none"})
                changes = [*as_opening(choices, title.row), declined]
                question = f"What is row {title.row}?"
                yield Leftover(
                    f"Row {title.row} {cause}.", question, "opening", changes, [title.row]
                )
        elif words.says(label, *_SUMMARY) and not words.says(label, "price"):
            continue
        elif title.is_below and _has_a_result(applied, title) and not words.says(label, "stakes"):
            opening = as_opening(choices, title.row) if title.amounts else []
            cause = f'is no deal, since it has no date or no figure: "{clipped(title.text)}"'
            yield of_rows(choices, [title.row], cause, *opening)
        elif title.has_money and not are_stakes_known:
            prices.append(title)
    amounts = {abs(cents) for title in prices for cents in title.amounts}
    if prices and not (amounts and amounts <= {usual.buy_in_cents, usual.per_card_cents}):
        yield _of_prices(
            applied, prices, sorted(each for each in amounts if each <= MAX_STAKE_CENTS)
        )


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


def openings(applied: Applied) -> dict[str, int]:
    """By player, the amounts in the row that the person has called the opening."""
    mapping, usual = applied.mapping, applied.choices.player or ""
    for title in applied.titles:
        if str(title.row) != applied.choices.opening or not title.amounts:
            continue
        if not title.is_below:
            return {usual: title.amounts[-1]}
        figures = {at: cents for at, cell in enumerate(title.cells) if (cents := figure_in(cell))}
        figures.pop(mapping.date_at, None)
        found = {name: cents for at, cents in figures.items() if (name := mapping.whose(at))}
        cells = mapping.cells(title.cells)
        amount = [*figures.values()][-1] if figures else title.amounts[-1]
        is_down = "lost" in cells or words.flag_of(cells.get("sign", "")) is False
        return found or {cells.get("player", usual): -abs(amount) if is_down else amount}
    if (applied.choices.opening or "").isdigit():
        raise Unreadable(f"Row {applied.choices.opening} has no amount to open with.")
    return {}


def _labelled(applied: Applied) -> Iterator[tuple[Title, str]]:
    """The titles still in question. Bare figures are labelled by the row over them."""
    settled, above = {*applied.choices.leave_out, applied.choices.opening}, None
    for title in (each for each in applied.titles if str(each.row) not in settled):
        if title.is_below and headers.names_a_date(title.cells) and "," in title.text:
            _check_header(applied.mapping, title)
        elif above and above.row == title.row - 1 and not words.WORD.search(title.text):
            yield title, above.text
        else:
            yield title, title.text
        above = title


def _check_header(mapping: Mapping, title: Title) -> None:
    """A second block of deals under another header would be read by the first's."""
    for at in (*mapping.results, mapping.date_at) if mapping.header else ():
        cells = (title.cells[at], mapping.head(at))
        if len({headers.role_named(cell) or words.plain(cell) for cell in cells}) > 1:
            raise Unreadable(
                f"Row {title.row} begins a second header, unlike the first. "
                "Import each part by itself."
            )


def _has_a_result(applied: Applied, title: Title) -> bool:
    cells = (title.cells[at] for at in applied.mapping.results)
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
    opening = as_opening(applied.choices, first.row) if len(first.amounts) == 1 else []
    return Leftover(
        f'Row {first.row} speaks of money: "{clipped(first.text)}". '
        "If the stakes changed, give each row its own in two columns.",
        f"What is row {first.row}?",
        "buy_in_cents",
        [
            *(Change(in_words(a), b) for a, b in zip(others, stated, strict=True)),
            *opening,
            Change(f"{LEAVE_OUT}: {in_words(usual)}", unchanged),
        ],
        [title.row for title in titles],
    )
