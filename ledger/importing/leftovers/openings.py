"""The amounts that a sheet's bankrolls began with."""

from collections import Counter
from collections.abc import Iterator

from ledger.importing.apply import Applied
from ledger.importing.cells import words
from ledger.importing.cells.figures import figure_in
from ledger.importing.leftovers.leftover import (
    LEAVE_OUT,
    MOST_LISTED,
    Change,
    Leftover,
    as_opening,
    of_rows,
)
from ledger.importing.problems import Unreadable, clipped
from ledger.importing.titles import Title
from ledger.money import MAX_BANKROLL_CENTS
from ledger.text import MAX_NAME, check_text


def unsettled(applied: Applied) -> Iterator[Leftover]:
    """Those before the first deal are asked about together. A later one may only repeat them."""
    choices = applied.choices
    settled = {*choices.opening, *choices.leave_out}
    found = [each for each in applied.titles if each.opening and str(each.row) not in settled]
    if found and "none" not in settled and choices.running_from_cents is None:
        rows = [title.row for title in found[:MOST_LISTED] if title.follows == found[0].follows]
        cause = f'is no deal, but has an amount: "{clipped(found[0].text)}"'
        changes = [
            as_opening(choices, *rows),
            Change(LEAVE_OUT, {"opening": [*choices.opening, "none"]}),
        ]
        is_later = 0 < found[0].follows < len(applied.lines)
        changes = changes[is_later:]
        yield of_rows(choices, rows, cause)._replace(option="opening", changes=changes)


def chosen(applied: Applied) -> dict[str, int]:
    """By player: the amounts in the rows that the person has named, and the sum of whole days."""
    deals, found = applied.deals, Counter[str]()
    players = {deal.player for deal in deals}
    usual = players.pop() if len(players) == 1 else applied.choices.player or ""
    titles = {str(title.row): title for title in reversed(applied.titles) if title.amounts}
    for row in {*applied.choices.opening} - {"sum", "none"}:
        if row not in titles:
            raise Unreadable(f"Row {row} has no amount to open with.")
        found.update(_amounts(applied, titles[row], usual))
    for deal in deals if applied.reader.reads_sums else ():
        found[deal.player] += deal.score.net_cents
    if any(abs(cents) > MAX_BANKROLL_CENTS for cents in found.values()):
        raise Unreadable("The opening amount is beyond the limit of a bankroll.")
    try:
        return {check_text(name, MAX_NAME): cents for name, cents in sorted(found.items())}
    except ValueError as error:
        raise Unreadable(f"The name beside an opening amount {error}.") from None


def _amounts(applied: Applied, title: Title, usual: str) -> dict[str, int]:
    mapping = applied.mapping
    if not title.is_below:
        return {usual: title.first_amount}
    bare = (at for at, cell in enumerate(title.cells) if at != mapping.date_at and figure_in(cell))
    figures = {at: figure_in(title.cells[at]) or 0 for at in bare}
    if by_player := {name: cents for at, cents in figures.items() if (name := mapping.whose(at))}:
        return by_player
    cells = mapping.cells(title.cells)
    amount = [*figures.values()][-1] if figures else title.first_amount
    is_down = "lost" in cells or words.flag_of(cells.get("sign", "")) is False
    return {cells.get("player", usual): -abs(amount) if is_down else amount}
