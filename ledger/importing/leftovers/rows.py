"""Accounting for the lines: each is a deal, or a total that adds up, or else it is left over."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from ledger.importing.apply import NUMBER, Applied, Kind, Line
from ledger.importing.cells import words
from ledger.importing.headers import COUNTING
from ledger.importing.leftovers import sums
from ledger.importing.leftovers.leftover import MOST_LISTED, Change, Leftover, as_opening, of_rows
from ledger.importing.mapping import Choices
from ledger.importing.problems import listed

_RARE_COUNT = 20  # a bankroll of $100 that is taken for $0 adds so many cards to the first deal
_SO_MANY_GAMES = re.compile(rf"x ?\d+|\d+ ?x|\w+ {words.pattern('games').pattern}")

Doubt = tuple[Sequence[Line], str]  # the cause completes a sentence about the first line


def settle(applied: Applied) -> list[Leftover]:
    """Drop the lines that are totals, or that the person has ruled out, and return the rest."""
    choices, lines = applied.choices, applied.lines
    heads = {a.row: a for a, b in pairwise(lines) if a.is_dated and not b.is_dated and b.deals}
    if choices.undated_rows == "summed_above":
        _drop([line for row, line in heads.items() if row not in choices.keep])
    summed = sums.rows_summed(lines)
    _drop_totals(applied, summed)
    found = []
    for doubted, cause in _doubts(applied, {} if "running" in applied.mapping.at else summed):
        if group := _unsettled(choices, doubted, heads):
            rows = [line.row for line in group]
            is_money = not (group[0].deals and "cards" in applied.mapping.at)
            opening = [as_opening(choices, rows[0])] * (is_money and group == [_oldest(applied)])
            could_be_deals = not any(line.problem or line.kind is Kind.EMPTY for line in group)
            found.append(of_rows(choices, rows, cause, *opening, could_be_deals=could_be_deals))
    return [*_unplayed(applied), *_unstarted(applied), *found]


def _unsettled(choices: Choices, lines: Sequence[Line], heads: Container[int]) -> list[Line]:
    """Those of which the person has said nothing. `heads` are the dated rows over undated ones."""
    kept = set(choices.keep)
    lines = [line for line in lines if line.row not in kept and line.kind is not Kind.DROPPED]
    if choices.undated_rows:
        undated = {line.row for line in lines if not line.is_dated and line.kind is Kind.DEALS}
        _drop([line for line in lines if line.row in undated and choices.undated_rows == "totals"])
        lines = [line for line in lines if line.row not in undated and line.row not in heads]
    if lines[MOST_LISTED:] and choices.many_rows:
        _drop(lines if choices.many_rows == "leave_out" else [])
        return []
    return lines


def _drop(lines: Sequence[Line]) -> None:
    for line in lines:
        line.kind, line.deals, line.problem = Kind.DROPPED, (), None


def _oldest(applied: Applied) -> Line | None:
    return applied.lines[-1 if applied.mapping.runs < 0 else 0] if applied.lines else None


def _drop_totals(applied: Applied, summed: dict[int, int]) -> None:
    """Those that add up and say so, or that add up and could be nothing else."""
    deals = [line for line in applied.lines if line.deals]
    balances = {line.figures for line in deals} if "running" in applied.mapping.at else set()
    for line in applied.lines:
        if line.kind is Kind.TOTAL:
            is_nil = not (any(line.figures) or line.is_dated)
            is_total = line.row in summed or line.figures in balances or is_nil
        else:
            is_figure = line.problem and not line.is_dated
            is_total = bool(is_figure and (summed.get(line.row, 0) > 1 or _is_a_statistic(line)))
        _drop([line] * is_total)
    if deals[2:] and not (foot := deals[-1]).is_dated and deals[0].day != foot.day:
        is_said = applied.choices.undated_rows == "deals" or foot.row in applied.choices.keep
        _drop([foot] * (summed.get(foot.row) == len(deals) - 1 and not is_said))


def _doubts(applied: Applied, summed: dict[int, int]) -> Iterator[Doubt]:
    lines, deals = applied.lines, [line for line in applied.lines if line.deals]
    is_a_sum = "is the sum of other rows, so it may be a total"
    for group in sums.telling_groups(lines, summed):
        yield group, is_a_sum
    yield [line for line in lines if line.problem and summed.get(line.row, 0) > 1], is_a_sum
    foot = [line for line in deals[-1:] if not line.is_dated]
    yield [line for line in foot if summed.get(line.row, 0) == len(deals) - 1 > 1], is_a_sum
    yield _undated(lines, deals), "has no date of its own"
    astray = applied.days.astray if applied.choices.year is None else {}
    if misdated := [line for line in deals if line.row in astray]:
        yield misdated, astray[misdated[0].row]
    yield from _worded(applied, deals)
    totals = [] if applied.problems else [line for line in lines if line.kind is Kind.TOTAL]
    yield totals, "says Total, but does not add up"
    is_sat_out = bool(applied.mapping.spread)
    empty = [
        line
        for line, after in pairwise([*lines, None])
        if line and line.kind is Kind.EMPTY and line.is_dated and not is_sat_out
        if not (after and after.deals and not after.is_dated)
    ]
    yield empty, "has a date, but no count and no money"
    oldest = _oldest(applied)
    if oldest and oldest.problem and deals and len(applied.problems) == 1:
        roles = {applied.mapping.roles[at] for at in oldest.columns}
        if roles and roles <= {*COUNTING[1:], "running", "gained", "lost"}:
            yield [oldest], f'is no deal: "{oldest.problem.cell}" {oldest.problem.cause}'


def _undated(lines: Sequence[Line], deals: Sequence[Line]) -> list[Line]:
    """Deals with no date where the sheet repeats its dates, or that stand apart at its foot."""
    undated = [line for line in deals if not line.is_dated]
    dated = [(line.day, line.player) for line in deals if line.is_dated]
    if len(dated) - len(set(dated)) >= len(undated):
        return undated
    foot = list(takewhile(lambda line: not line.is_dated, reversed(lines)))[::-1]
    apart = dropwhile(lambda line: not line.follows_a_gap and line.kind is Kind.DEALS, foot)
    return [line for line in apart if line.deals] or list(filter(_is_a_statistic, undated))


def _is_a_statistic(line: Line) -> bool:
    return any(words.is_only(mark, "statistic") for mark in line.marks)


def _worded(applied: Applied, deals: Sequence[Line]) -> Iterator[Doubt]:
    """Deals that the words beside them, or over them, call something else."""
    oldest = _oldest(applied)
    if oldest and oldest.deals and "cards" not in applied.mapping.at:
        is_carried = any(words.says(mark, "opening") for mark in oldest.marks)
        yield [oldest] * is_carried, "may be carried over from earlier play"
    several = {
        marks
        for marks in {line.marks for line in deals}
        if any(_SO_MANY_GAMES.fullmatch(mark) for mark in marks)
    }
    yield [line for line in deals if line.marks in several], "says that it holds several games"
    for title in applied.titles:
        is_a_label = title.is_below and title.follows and not title.amounts
        if is_a_label and words.says(title.text, "total", "statistic"):
            below = enumerate(applied.lines[title.follows : title.follows + MOST_LISTED], 1)
            under = [line for step, line in below if line.row == title.row + step and line.deals]
            yield under, f'stands under "{title.text}"'


def _unplayed(applied: Applied) -> Iterator[Leftover]:
    """A formula that was filled down gives a loss with no count, or a count of 0 with no cause."""
    deals = [line for line in applied.lines if line.deals]
    is_nil = lambda line: not any(deal.score.cards for deal in line.deals)  # noqa: E731
    foot = [] if applied.reader.reads_sums else list(takewhile(is_nil, reversed(deals)))
    played = {line.marks for line in deals[: len(deals) - len(foot)]}
    always = [at for at, marks in enumerate(zip(*played, strict=True)) if set(marks) == {NUMBER}]
    bare = [line for line in foot if any(not line.marks[at] for at in always)]
    _drop(bare if applied.choices.blank_counts == "unplayed" else [])
    rows = sorted({*applied.uncounted, *map(_row, bare)})
    if rows and not applied.choices.blank_counts:
        yield Leftover(
            f"Row {rows[0]} is a full loss, with blanks. A formula may have been filled down.",
            f"What {'are' if rows[1:] else 'is'} {listed(rows)}?",
            "blank_counts",
            [
                Change("No deal", {"blank_counts": "unplayed"}),
                Change("A deal with no cards", {"blank_counts": "zero"}),
            ],
            rows,
        )


def _unstarted(applied: Applied) -> Iterator[Leftover]:
    for line in (line for line in applied.lines if line.row in applied.unstarted):
        if any(deal.score.cards >= _RARE_COUNT and not deal.score.won for deal in line.deals):
            cards = line.deals[0].score.cards
            cause = f"begins the running total. From $0, it is a deal of {cards} cards"
            from_nothing = Change("A deal, from $0", {"running_from_cents": 0})
            opening = as_opening(applied.choices, line.row)
            leftover = of_rows(applied.choices, [line.row], cause, from_nothing, opening)
            yield leftover._replace(option="running_from_cents")


def _row(line: Line) -> int:
    return line.row
