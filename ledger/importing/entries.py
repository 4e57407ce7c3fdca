"""Turning a row of any shape into the cells that a sheet with a deal a row would have."""

from collections.abc import Iterable, Sequence

from ledger.importing.cells import words
from ledger.importing.cells.figures import counts_in, figure_in, is_blank, money
from ledger.importing.deals import Cells, FileDeal, read_cell
from ledger.importing.headers import COUNTING, Row
from ledger.importing.mapping import Mapping
from ledger.importing.problems import BadCell
from ledger.money import format_money, plain_money

Entry = tuple[Cells, int | None]  # one deal's cells, and its column if the row has several


def unfold(mapping: Mapping, cells: dict[str, str], row: Sequence[str]) -> list[Entry]:
    """Raises BadCell."""
    if mapping.spread:
        shared = {role: cell for role, cell in cells.items() if role not in (*COUNTING, "won")}
        return [
            (shared | ({"player": name} if name else {}) | deal, at)
            for at, (name, parts) in mapping.spread.items()
            for deal in _deals_in({part: row[each].strip() for part, each in parts.items()})
        ]
    if "running" in cells and "before" in cells and "net" not in cells:
        change = (read_cell(cells, "running", _signed_money) or 0) - (
            read_cell(cells, "before", _signed_money) or 0
        )
        cells["net"] = plain_money(change)
    elif "gained" in cells or "lost" in cells:
        cells["net"] = _net_of_two(cells)
    elif "net" in cells:
        cells["net"] = _signed(cells["net"], cells.get("sign"), "sign" in mapping.at)
    elif "cards" in cells and "payout" not in cells and counts_in(cells["cards"])[1:]:
        return [(cells | {"cards": count}, None) for count in counts_in(cells["cards"])]
    return [(cells, None)]


def check_sums(cells: Cells, deals: Sequence[FileDeal]) -> None:
    """Beside a row of deals, a count or an amount is their sum."""
    cards, net = sum(d.score.cards for d in deals), sum(d.score.net_cents for d in deals)
    payout = net + sum(deal.score.stakes.buy_in_cents for deal in deals)
    for role, cents in (("cards", cards * 100), ("payout", payout), ("net", net)):
        if role in cells and figure_in(cells[role]) != cents:
            right = cards if role == "cards" else format_money(cents)
            raise BadCell(role, f"disagrees with the deals in its row, which make {right}")


def totals_before(mapping: Mapping, rows: Iterable[Row]) -> dict[int, int]:
    """What its player's running total stood at before each row, where another row says so."""
    standing = []
    for number, row in rows:
        cells = mapping.cells(row)
        label = cells.get("date", "")
        is_a_summary = words.says(label, "total", "statistic") and not words.says(label, "opening")
        if (cents := figure_in(cells.get("running", ""))) is not None and not is_a_summary:
            standing.append((number, cells.get("player", "").casefold(), cents))
    before, latest = {}, dict[str, int]()
    for number, player, cents in standing[:: mapping.runs or 1]:
        if (earlier := latest.get(player, latest.get(""))) is not None:
            before[number] = earlier
        latest[player] = cents
    return before


def _deals_in(parts: dict[str, str]) -> list[dict[str, str]]:
    given = {part: cell for part, cell in parts.items() if not is_blank(cell)}
    if list(given) == ["cards"]:
        return [{"cards": count} for count in counts_in(given["cards"])]
    if "net" in given:
        given["net"] = _signed(given["net"])
    return [given] if given else []


def _signed(amount: str, word: str | None = None, needs_a_sign: bool = False) -> str:
    """The amount, with the sign that a word in its cell or beside it gives."""
    sign, bare = words.sign_within(amount)
    if word and not sign and (is_up := words.flag_of(word)) is not None:
        sign = 1 if is_up else -1
    if not (cents := figure_in(bare)):
        return bare
    if sign is None:
        if needs_a_sign and cents > 0 and "+" not in bare:
            raise BadCell("sign", "does not say whether the amount was won or lost")
        return amount
    if (cents < 0 < sign) or ("+" in bare and sign < 0):
        raise BadCell("net", f"has the other sign from {word or 'its word'}")
    return plain_money(sign * abs(read_cell({"net": bare}, "net", money) or 0))


def _signed_money(text: str) -> int:
    return money(_signed(text))


def _net_of_two(cells: Cells) -> str:
    """Where both are filled, the one is what came back and the other what the deal cost."""
    gained, lost = (read_cell(cells, role, money) or 0 for role in ("gained", "lost"))
    if gained < 0:
        raise BadCell("gained", "is below zero, in the column of what was won")
    return plain_money(gained - abs(lost))
