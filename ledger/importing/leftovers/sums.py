"""Which of a sheet's lines add up others."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from ledger.importing.apply import NUMBER, Kind, Line


def rows_summed(lines: Sequence[Line]) -> dict[int, int]:
    """For each row that is a sum, of everyone's deals or its player's: how many rows it adds up."""
    by_player = defaultdict(list)
    for line in lines:
        by_player[line.player].append(line)
    found: dict[int, int] = {}
    for some in [lines, *by_player.values()] if len(by_player) > 1 else [lines]:
        for row, count in _sums_among(some):
            found[row] = max(count, found.get(row, 0))
    return found


def telling_groups(lines: Sequence[Line], summed: dict[int, int]) -> Iterator[list[Line]]:
    """Deals that are sums too often for chance: those with some word or blank, or a day's ends."""
    deals = [line for line in lines if line.deals]
    sums = [line for line in deals if line.row in summed]
    of_several = [line for line in sums if summed[line.row] > 1]
    if not of_several:
        return
    everywhere, on_sums = _marks_of(deals), _marks_of(sums)
    for at, mark in _marks_of(of_several):
        if len(deals) > everywhere[at, mark] <= 2 * on_sums[at, mark]:
            # A total that was added up wrongly has the same words as the rest.
            yield [
                line for line in (sums if mark in ("", NUMBER) else deals) if line.marks[at] == mark
            ]
    days = [day for _, same in groupby(deals, lambda line: line.day) if (day := list(same))[1:]]
    for end in (-1, 0):
        ends = [day[end] for day in days if day[end].row in summed]
        if 2 * len(ends) > len(days) and sum(summed[line.row] > 1 for line in ends) > 1:
            yield ends


def _marks_of(lines: Sequence[Line]) -> Counter[tuple[int, str]]:
    found: Counter[tuple[int, str]] = Counter()
    for marks, times in Counter(line.marks for line in lines).items():
        found.update(dict.fromkeys(enumerate(marks), times))
    return found


def _sums_among(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    counted = [0, *accumulate(bool(line.deals) for line in lines)]
    sizes = [0, *accumulate(sum(line.figures) if line.deals else 0 for line in lines)]
    columns: list[Sequence[int]] = []
    day = month = since = end = 0  # where each begins, and where the day ends
    for at, line in enumerate(lines):
        if at == end:
            is_new_month = at and str(lines[at - 1].day)[:7] != str(line.day)[:7]
            day, month = at, at if is_new_month else month
            end = next((n for n in range(at, len(lines)) if lines[n].day != line.day), len(lines))
        spans = [(0, at), (month, at), (since, at), (day, at), (at + 1, end)]
        if line.deals or (line.is_dated and line.kind is Kind.TOTAL):
            size = sum(line.figures)
            found = [(a, b) for a, b in spans if size and sizes[b] - sizes[a] == size]
        elif line.kind is Kind.TOTAL or line.problem:
            columns = columns or _running_sums(lines)
            figures = {abs(each) for each in line.figures if each} or {0}
            found = [
                (a, b)
                for a, b in (*spans, (at + 1, len(lines)))
                if any(abs(column[b] - column[a]) in figures for column in columns)
            ]
        else:
            continue
        since = at if found and not line.deals else since
        if found and (count := max(counted[b] - counted[a] for a, b in found)):
            yield line.row, count


def _running_sums(lines: Sequence[Line]) -> list[Sequence[int]]:
    """Of the cards, the net, and each column of results."""
    width = max(len(line.figures) for line in lines)
    figures = (
        (
            sum(deal.score.cards for deal in line.deals) * 100,
            sum(deal.score.net_cents for deal in line.deals),
            *(line.figures if line.deals else [0] * width),
        )
        for line in lines
    )
    columns = [array("q", [0]) for _ in range(width + 2)]
    for row in figures:
        for column, figure in zip(columns, row, strict=True):
            column.append(column[-1] + figure)
    return list(columns)
