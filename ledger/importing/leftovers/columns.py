"""Accounting for the columns that have no role."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from ledger.importing import headers
from ledger.importing.apply import CELLS_KEPT, Applied, Kind, Line
from ledger.importing.cells import dates, words
from ledger.importing.cells.calendar import describes
from ledger.importing.cells.figures import figure_in
from ledger.importing.deals import Score

Cells = Sequence[tuple[Line, str]]
Measure = Callable[[Score], int]  # in hundredths

_BEYOND_CHANCE = 4  # rows. Fewer may count up by chance
_NET: Measure = lambda score: score.net_cents  # noqa: E731
_ONE: Measure = lambda _: 100  # noqa: E731
_AMOUNTS: list[Measure] = [
    _NET,
    lambda score: score.cards * 100,
    lambda score: (52 - score.cards) * 100,
    lambda score: score.net_cents + score.stakes.buy_in_cents,
    lambda score: score.stakes.buy_in_cents,
    lambda score: score.stakes.per_card_cents,
    lambda score: max(score.net_cents, 0),
    lambda score: min(score.net_cents, 0),
]
# A win is going out. To some players it is any deal that made money.
_WINS: list[Measure] = [lambda score: score.won * 100, lambda score: (score.net_cents > 0) * 100]
_LOSSES: list[Measure] = [lambda s: (not s.won) * 100, lambda s: (s.net_cents < 0) * 100]


class _Way(NamedTuple):
    """Of keeping a running total."""

    by_player: bool
    by_day: bool
    is_before: bool  # the row's deal
    starts_anywhere: bool


_WAYS = [_Way(*each) for each in product((False, True), repeat=4)]


def unexplained(applied: Applied, in_doubt: Container[int] = ()) -> list[int]:
    """Cells in the rows that are dropped or in doubt do not count."""
    found = []
    for at, kept in sorted(applied.spare.items()):
        cells = [
            (n, cell) for n, cell in kept if n.kind is not Kind.DROPPED and n.row not in in_doubt
        ]
        if cells and not _is_accounted_for(applied, at, cells):
            found.append(at)
    return found


def has_figures(cells: Iterable[str]) -> bool:
    """Whether at least half are numbers, perhaps with a word or a mark beside them."""
    found = [bool(re.search(r"\d", cell)) and len(words.WORD.findall(cell)) < 2 for cell in cells]
    return 2 * sum(found) >= len(found) > 0


def is_free_text(texts: Sequence[str], players: Iterable[str] = ()) -> bool:
    """As notes are. A few short words that repeat may be names, or say what a row is."""
    kinds = {text.casefold() for text in texts}
    are_short = all(len(text.split()) <= 3 for text in kinds)
    are_names = all(map(words.could_be_a_name, texts)) or kinds & {n.casefold() for n in players}
    are_signs = all(words.flag_of(text) is not None or words.sign_within(text)[0] for text in texts)
    repeat = len(kinds) < len(texts) or (texts[1:] and not any(" " in text for text in kinds))
    return not (has_figures(texts) or (are_short and (are_names or are_signs or repeat)))


def _is_accounted_for(applied: Applied, at: int, cells: Cells) -> bool:
    header = applied.mapping.head(at)
    texts = [cell for _, cell in cells]
    if _is_harmless(header) or all(map(_tells_when, cells)):
        return True
    if has_figures(texts):
        return _counts_rows(applied, at, cells) or _follows(applied, at, cells)
    is_on_every_row = len(cells) >= min(sum(bool(line.deals) for line in applied.lines), 1000)
    is_a_label = is_on_every_row and len(set(texts)) == 1 and texts[0].islower()
    is_a_label = is_a_label and words.flag_of(texts[0]) is None
    return is_a_label or is_free_text(texts, applied.choices.players) or _agrees(header, cells)


def _is_harmless(header: str) -> bool:
    said = " ".join(words.WORD.findall(words.plain(header)))
    rest = words.pattern("harmless", "filler").sub("", said)
    return any(suit in header for suit in "♠♥♦♣") or (
        words.says(said, "harmless") and not rest.strip()
    )


def _tells_when(each: tuple[Line, str]) -> bool:
    line, cell = each
    if any(line.day == day.filled() for day in dates.readings(cell).values()):
        return True
    return describes(cell, line.day) or (":" in cell and dates.is_a_time(cell))


def _counts_rows(applied: Applied, at: int, cells: Cells) -> bool:
    """Whether it numbers the rows: right through, or from 1 on each day."""
    numbered = [(line.day, (figure_in(cell) or 0) / 100) for line, cell in cells]
    changes = {after - before for (_, before), (_, after) in pairwise(numbered)}
    repeats_a_day = len({day for day, _ in numbered}) < len(numbered)
    if 2 * len(applied.spare[at]) <= min(CELLS_KEPT, sum(bool(n.deals) for n in applied.lines)):
        return False
    header = applied.mapping.head(at)
    says_so = header and not words.pattern("game", "numbering").sub("", words.plain(header)).strip()
    is_from_one = numbered[0][1] == 1 and at < applied.mapping.date_at
    if (says_so or is_from_one) and changes <= {1}:
        return True
    if says_so and min(changes) > 0 and numbered[2:]:
        return True
    if changes in ({1}, {-1}) and (repeats_a_day or len(numbered) >= _BEYOND_CHANCE):
        return True
    return repeats_a_day and any(
        all(b > a if day == same else b == 1 for (day, a), (same, b) in pairwise(ordered))
        for ordered in (numbered, numbered[::-1])
    )


def _agrees(header: str, cells: Cells) -> bool:
    """Whether words such as Win, up or yes say how each deal went."""
    said = [(line, words.flag_of(cell)) for line, cell in cells if line.deals]
    measures = _LOSSES if headers.sign_named(header) == -1 else _WINS
    is_of_results = headers.sign_named(header) or any(words.sign_of(cell) for _, cell in cells)
    return bool(is_of_results or all(flag is False for _, flag in said)) and any(
        all(flag == bool(_sum(line, measure, "")) for line, flag in said) for measure in measures
    )


def _follows(applied: Applied, at: int, cells: Cells) -> bool:
    """Whether its figures come of the deals: each row's own, or added up so far."""
    header, whose = applied.mapping.head(at), applied.mapping.whose(at)
    lines = [line for line in applied.lines if line.deals]
    own = [(line, figure_in(cell)) for line, cell in cells if line.deals]
    figures = {line.row: figure for line, figure in own if figure is not None}
    # A lone figure, or a few zeros, would agree with something by chance.
    is_telling = len(own) == len(lines) or sum(map(bool, figures.values())) > 1
    if (
        not own
        or len(figures) < len(own)
        or not (is_telling or words.says(header, "up", "down", "total"))
    ):
        return False
    measures = [*_AMOUNTS, *[*_WINS, *_LOSSES] * words.says(header, "up", "down")]
    for measure in [*measures, *[_ONE] * words.says(header, "game", "games")]:
        if all(abs(figure or 0) == abs(_sum(line, measure, whose)) for line, figure in own):
            return True
    runs = applied.mapping.runs * (lines[0].day != lines[-1].day)
    steps = [runs] if runs else [1, -1]
    own_lines = [line for line in lines if line.row <= own[-1][0].row]
    return any(
        _runs(own_lines[::step], figures, partial(_sum, measure=measure, whose=whose), way)
        for measure in measures
        for step in steps
        for way in _WAYS
        if measure is _NET or not way.starts_anywhere
    )


def _sum(line: Line, measure: Measure, whose: str) -> int:
    return sum(measure(deal.score) for deal in line.deals if whose in ("", deal.player))


def _runs(
    lines: Sequence[Line], figures: dict[int, int], change_in: Callable[[Line], int], way: _Way
) -> bool:
    """Whether each figure is the sum of the changes so far."""
    totals: defaultdict[object, int] = defaultdict(int)
    starts: dict[object, int] = {}
    for line in lines:
        key, change = (way.by_player and line.player, way.by_day and line.day), change_in(line)
        totals[key] += change
        if line.row in figures:
            start = figures[line.row] - totals[key] + change * way.is_before
            if start != starts.setdefault(key, start * way.starts_anywhere):
                return False
    # The figure that shows where a bankroll started proves nothing.
    return len(figures) >= 2 * len(starts) or not way.starts_anywhere
