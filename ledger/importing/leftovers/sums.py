"""Which of a sheet's lines add up others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
    if all(summed[line.row] == 1 for line in sums):
        return
    days = [day for _, same in groupby(deals, lambda line: line.day) if (day := list(same))[1:]]
    everywhere, on_sums = _by_mark(deals), _by_mark(sums)
    alone = set()
    for mark in _by_mark(line for line in sums if summed[line.row] > 1):
        if len(everywhere[mark]) == 1:
            alone.add(everywhere[mark][0].row)
        elif len(deals) > len(everywhere[mark]) <= 2 * len(on_sums[mark]):
            # A total that was added up wrongly has the same words as the rest.
            yield (on_sums if mark[1] in ("", NUMBER) else everywhere)[mark]
    # A remark that is made once may be about any deal, but a total comes last or first.
    inner = {line.row for day in days for line in day[1:-1] if line.player == day[-1].player}
    yield [line for line in sums if line.row in alone and line.row not in inner]
    for end in (-1, 0):
        ends = [day[end] for day in days if day[end].row in summed]
        if 2 * len(ends) > len(days) and sum(summed[line.row] > 1 for line in ends) > 1:
            yield ends


def _by_mark(lines: Iterable[Line]) -> dict[tuple[int, str], list[Line]]:
    found = defaultdict(list)
    for line in lines:
        for mark in enumerate(line.marks):
            found[mark].append(line)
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
            figures = {abs(each) for each in line.figures if each}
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
    return [[0, *accumulate(column)] for column in zip(*figures, strict=True)]
