"""Suggesting a mapping from a sheet's first rows. Where two readings fit, it takes neither."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice, pairwise, zip_longest

from ledger.importing import days, headers
from ledger.importing.apply import Applied
from ledger.importing.cells import dates, words
from ledger.importing.cells.figures import figure_in, is_blank, is_error
from ledger.importing.deals import Catalogue, id_in
from ledger.importing.files.sheets import HEADER_WITHIN, Sheet, trimmed
from ledger.importing.headers import COUNTING, UNCLEAR, Row, role_named
from ledger.importing.leftovers import columns, rows
from ledger.importing.mapping import IGNORED, OPEN, Choices, Mapping
from ledger.importing.problems import Unreadable

SAMPLE_ROWS = 100
MOST_TRIED = 12  # columns that could hold the result

_NUMBERED = re.compile(
    r"(?:(?P<word>[a-z]+) ?(?:no |nr |n )?)?\d+|"
    r"\d+(?:st|nd|rd|th|e|er|re|o|a)?(?: (?P<after>[a-z]+))?"
)
_LABELS = ("total", "statistic", "games", "stakes", "opening")


class Sample:
    """The first rows under a sheet's header, on which a mapping can be tried."""

    def __init__(self, sheet: Sheet, choices: Choices, catalogue: Catalogue) -> None:
        self._sheet, self._catalogue = sheet, catalogue
        number, header = _header(sheet, choices.header_row)
        dated = (
            row for row, cells in sheet.early if headers.is_dated(cells) or dates.is_date(cells[0])
        )
        self._start = number + 1 if number else next(dated, 1) if choices.header_row is None else 1
        self.rows = list(map(trimmed, islice(self.all_rows(), SAMPLE_ROWS)))
        width = max(len(cells) for cells in (header, *(cells for _, cells in self.rows)))
        titles = [row for row in sheet.early if row[0] < (number or self._start)]
        self.blank = Mapping(choices, number, header, [OPEN] * width, [(0, [sheet.name]), *titles])

    def all_rows(self) -> Iterator[Row]:
        return (row for row in self._sheet.rows() if row[0] >= self._start)

    @cached_property
    def _unlabelled(self) -> list[list[str]]:
        """The rows that have no words where the others have their dates."""
        table = [row for _, row in self.rows]
        at = next((at for row in table for at, cell in enumerate(row) if dates.is_date(cell)), 0)
        written = ["".join(row[at : at + 1]) for row in table]
        is_dated = any(map(dates.is_date, written))
        return [
            row
            for row, cell in zip(table, written, strict=True)
            if not (is_dated and words.WORD.search(cell))
            or dates.readings(cell)
            or words.is_ditto(cell)
            if cell or not words.says(next(filter(None, row), ""), "total", "opening")
        ]

    def filled(self, at: int) -> list[str]:
        """A column's cells, but for blanks, errors and the rows of labels."""
        cells = ("".join(row[at : at + 1]) for row in self._unlabelled)
        return [cell for cell in cells if not (is_blank(cell) or is_error(cell))]

    def mostly(self, at: int, test: Callable[[str], object]) -> bool:
        cells = self.filled(at)
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def has_numbers(self, at: int) -> bool:
        return self.mostly(at, lambda cell: figure_in(cell) is not None and not dates.is_date(cell))

    def tried(self, mapping: Mapping) -> Applied:
        applied = Applied(mapping, self._catalogue)
        deque(applied.read(lambda: self.rows), 0)
        rows.settle(applied)
        return applied


def suggest(sample: Sample) -> Mapping:
    mapping = replace(sample.blank, box=_box(sample))
    if said := mapping.choices.columns:
        roles = [*said, *[IGNORED] * (len(mapping.roles) - len(said))]
        box = [at for at in mapping.box if roles[at] in (IGNORED, OPEN)]
        return with_dates(sample, replace(mapping, roles=roles, box=box))
    mapping = with_dates(sample, _by_headers(sample, mapping))
    if mapping.is_our_export:
        return mapping.giving(IGNORED, *mapping.having(OPEN))
    if mapping.at.keys().isdisjoint(("date", "played_at")):
        return mapping
    mapping = _across(sample, mapping) or _by_player(sample, mapping) or _result(sample, mapping)
    return _with_the_rest(sample, mapping) if mapping.results else mapping


def spread(sample: Sample, mapping: Mapping, kind: str, family: Iterable[int]) -> Mapping:
    """With a deal in each of these columns: a count, unless its header or its cells say money."""
    units = {at: headers.name_and_unit(mapping.head(at))[1] for at in family}
    unsaid = [at for at, unit in units.items() if not unit]
    mapping = mapping.giving(f"{kind}_net", *units)
    mapping = mapping.giving(
        f"{kind}_cards", *(at for at, unit in units.items() if unit == "cards")
    )
    is_money = any(_has_money(sample, mapping, at) for at in unsaid)
    return mapping if is_money else mapping.giving(f"{kind}_cards", *unsaid)


def readings(sample: Sample, mapping: Mapping, at: int) -> Iterator[Mapping]:
    """The ways in which a column of numbers could be the deals' result."""
    is_signed = any((figure_in(cell) or 0) < 0 for cell in sample.filled(at))
    if "cards" not in mapping.at and not _has_money(sample, mapping, at):
        yield mapping.giving("cards", at)
    for other in [] if is_signed else mapping.having(OPEN, "won", "note"):
        is_worded = sample.mostly(other, words.sign_of) and not sample.has_numbers(other)
        if is_worded or mapping.roles[other] == "won":
            yield mapping.giving("sign", other).giving("net", at)
    yield mapping.giving("net", at)
    if not is_signed:
        yield mapping.giving("payout", at)
    if not mapping.results:
        yield mapping.giving("running", at)


def numbers(sample: Sample, mapping: Mapping) -> list[int]:
    """The columns of numbers that have no role."""
    return [at for at in mapping.having(OPEN) if at not in mapping.box and sample.has_numbers(at)]


def could_hold_deals(mapping: Mapping, family: Iterable[int]) -> list[int]:
    """Those whose header is no sum, as "Ann balance" is."""
    known = {name.casefold() for name in mapping.choices.players}

    def could_be(header: str) -> bool:
        name = headers.name_and_unit(header)[0]
        said = [*header.split(), " ".join(header.split()[-2:])]
        is_a_sum = words.says(header, "total") or "running" in map(role_named, said)
        return header.casefold() in known or not (is_a_sum or role_named(name))

    return [at for at in family if could_be(mapping.head(at))]


def _header(sheet: Sheet, said: int | None) -> Row:
    if said in (None, sheet.header[0]):
        return sheet.header
    if said and said not in dict(sheet.early):
        raise Unreadable(
            f"Row {said} is blank, or not among the first {HEADER_WITHIN}, "
            "so it cannot be the header."
        )
    return (said, dict(sheet.early)[said]) if said else headers.NO_HEADER


def _has_money(sample: Sample, mapping: Mapping, at: int) -> bool:
    cells = [mapping.head(at), *sample.filled(at)]
    is_signed = any((figure_in(cell) or 0) < 0 for cell in cells[1:])
    return is_signed or words.names_money(cells[0]) or sample.mostly(at, words.names_money)


def _box(sample: Sample) -> list[int]:
    """Labels such as Total with their figures: past a blank column, or with no header."""
    mapping, table = sample.blank, [sample.blank.header, *(row for _, row in sample.rows)]
    cells = [list(filter(None, column)) for column in zip_longest(*table)]
    runs = groupby(range(len(cells)), lambda at: bool(cells[at]))
    blocks = [list(block) for is_used, block in runs if is_used]

    def is_headed_by_date(block: list[int]) -> bool:
        return headers.names_a_date(list(map(mapping.head, block)))

    def is_a_box(block: list[int]) -> bool:
        """Its first column is of labels, or it is a small table of totals."""
        labels = [words.says(cell, *_LABELS) for cell in cells[block[0]]]
        is_small = 2 * max(len(cells[at]) for at in block) <= len(table) + 1
        has_totals = any(words.says(mapping.head(at), *_LABELS[:3]) for at in block)
        is_labelled = 2 * sum(labels) > len(labels) or (
            is_small and (has_totals or any(labels[1:]))
        )
        return is_labelled and any(figure_in(c) is not None for at in block[1:] for c in cells[at])

    dated = [at for at, column in enumerate(cells) if any(map(dates.is_date, column))]
    main = next(filter(is_headed_by_date, blocks), None) or next(
        (block for block in blocks if dated[:1] and dated[0] in block), []
    )
    aside = [block for block in blocks if block != main and not is_headed_by_date(block)]
    unheaded = [[a, b] for a, b in pairwise(main[2:]) if not (mapping.head(a) or mapping.head(b))]
    return sorted({at for block in filter(is_a_box, aside + unheaded) for at in block})


def _by_headers(sample: Sample, mapping: Mapping) -> Mapping:
    """Each role goes to the first column with the best claim, if its cells do not deny it."""
    claims = {
        at: headers.claim(mapping.head(at)) for at in mapping.having(OPEN) if at not in mapping.box
    }
    named = {role for role, _ in claims.values()}
    ids = (cell for at in claims if claims[at][0] == "deal_id" for cell in sample.filled(at))
    is_export = {"deal_id", "session_id"} <= named
    withheld = {"", UNCLEAR, "deals", "running", *(() if is_export else headers.ONLY_IN_EXPORTS)}
    withheld |= set() if is_export or any(map(id_in, ids)) else {"deal_id"}
    for at, (role, _) in sorted(claims.items(), key=lambda each: each[1][1]):
        # A second block of dates beside the first is for the caller to refuse.
        is_free = role not in mapping.at or (
            role == "date" and claims[mapping.at[role]] == claims[at]
        )
        if is_free and role not in withheld and (is_export or _suits(sample, role, at)):
            mapping = mapping.giving(role, at)
    if mapping.at.keys().isdisjoint(("date", "played_at")):
        # Under "Week ending" they are not the days of single deals.
        spare = (at for at in mapping.having(OPEN) if not words.says(mapping.head(at), "period"))
        found = [at for at in spare if at not in mapping.box and sample.mostly(at, dates.is_date)]
        mapping = mapping.giving("date", *sorted(found, key=lambda at: -len(sample.filled(at)))[:1])
    return mapping


def _suits(sample: Sample, role: str, at: int) -> bool:
    cells = sample.filled(at)
    match role:
        case "date":
            return not cells or bool(re.search(r"\d", "".join(cells)))
        case "time":
            return not cells or sample.mostly(at, dates.is_a_time)
        case "won":
            return all(words.flag_of(cell) is not None or figure_in(cell) is None for cell in cells)
        case "game":
            return not sample.has_numbers(at)
        case "player":
            return not (sample.has_numbers(at) and words.says(sample.blank.head(at), "filler"))
    return bool(cells) or role not in COUNTING[1:]


def with_dates(sample: Sample, mapping: Mapping, order: str | None = None) -> Mapping:
    """With the order that the dates allow, and the way that they run."""
    if mapping.at.keys().isdisjoint(("date", "played_at")):
        return mapping
    cells = sample.filled(mapping.date_at)
    orders, doubtful = dates.possible_orders(cells)
    order = mapping.choices.date_order or order or (orders[0] if orders and not doubtful else None)
    found = (dates.readings(cell).get(order or "dmy") for cell in cells)
    runs = days.direction(each for each in found if each and each.month)
    return replace(mapping, date_order=order, runs=runs)


def _across(sample: Sample, mapping: Mapping) -> Mapping | None:
    """Columns such as Game 1, Game 2 and Game 3."""
    families = defaultdict(list)
    for at in mapping.having(OPEN):
        if at not in mapping.box and (found := _NUMBERED.fullmatch(words.plain(mapping.head(at)))):
            families[found["word"] or found["after"] or ""].append(at)
    has_count = "cards" in mapping.at and not words.says(mapping.head(mapping.at["cards"]), "total")
    for word, family in families.items():
        is_result = role_named(word) in ("cards", "net", UNCLEAR) and not words.says(
            word, "harmless"
        )
        # Beside the count itself they may be its parts, and that is asked.
        could_be = not has_count and (is_result or not word or words.is_only(word, "round"))
        if family[1:] and (could_be or words.is_only(word, "game")):
            return spread(sample, mapping, "deal", family)
    return None


def _by_player(sample: Sample, mapping: Mapping) -> Mapping | None:
    """Columns that are headed with the names of the account's players."""
    known = {name.casefold() for name in mapping.choices.players}
    family = could_hold_deals(mapping, numbers(sample, mapping))
    family = [at for at in family if headers.name_and_unit(mapping.head(at))[0].casefold() in known]
    return spread(sample, mapping, "player", family) if family and not mapping.results else None


def _result(sample: Sample, mapping: Mapping) -> Mapping:
    """The columns of the count and the money, where their headers leave a choice."""
    if "net" in mapping.at:
        bare = mapping.giving(OPEN, mapping.at["net"])
        signed = [each for each in readings(sample, bare, mapping.at["net"]) if "sign" in each.at]
        mapping = _best(sample, [mapping, *signed]) or mapping
    signs = {headers.sign_named(mapping.head(at)): at for at in mapping.having(OPEN, "net", "won")}
    if {1, -1} <= signs.keys() and mapping.results in ([], [signs[1]]):
        pair = mapping.giving("gained", signs[1]).giving("lost", signs[-1])
        return _best(sample, [pair, *[mapping] * bool(mapping.results)]) or pair
    if mapping.at.keys() & {"net", "payout"}:
        return mapping
    found: list[Mapping] = []
    for at in numbers(sample, mapping)[:MOST_TRIED]:
        header = mapping.head(at)
        if role_named(header) in (UNCLEAR, "won") or not mapping.header_row:
            found += readings(sample, mapping, at)
        elif not mapping.results and role_named(header) == "running":
            found.append(mapping.giving("running", at))
        elif not mapping.results and words.is_only(header, "total"):
            running = mapping.giving("running", at)
            found += [] if sample.tried(running).problems else [running]
    return _best(sample, [*found, *[mapping] * bool(mapping.results)]) or mapping


def _best(sample: Sample, found: Sequence[Mapping]) -> Mapping | None:
    """The one that makes the most sense of the sample, unless another makes as much of it."""
    tried = [sample.tried(mapping) for mapping in found]
    tried = [each for each in tried if len(each.deals) > len(each.problems)]
    if not tried:  # its faults will be reported
        return next(iter(found), None)

    def sense(each: Applied) -> tuple[int, int]:
        spare = len(columns.unexplained(each))
        return (-spare, len(each.deals)) if "cards" in found[-1].at else (len(each.deals), -spare)

    most = max(map(sense, tried))
    best = [each for each in tried if sense(each) == most]
    scores = {tuple(deal.score for deal in each.deals) for each in best}
    return best[0].mapping if len(scores) == 1 else None


def _with_the_rest(sample: Sample, mapping: Mapping) -> Mapping:
    """The roles that show only once the deals are read."""
    # A win may be any deal that made money, and a gain the payout. Then they follow from the cards.
    for at in mapping.having("won", *COUNTING[1:] * ("cards" in mapping.at)):
        without = mapping.giving(OPEN, at)
        if sample.tried(mapping).problems and at not in columns.unexplained(sample.tried(without)):
            mapping = without
    tried = sample.tried(mapping)
    is_daily = len({(line.day, line.player) for line in tried.lines}) == len(tried.lines)
    doubted = mapping.having(OPEN) if tried.problems and is_daily else columns.unexplained(tried)
    for at in [] if mapping.spread else doubted:
        if role_named(mapping.head(at)) == "deals" and sample.has_numbers(at):
            return mapping.giving("deals", at)
    unheaded = [at for at in mapping.having(OPEN) if not (mapping.head(at) or at in mapping.box)]
    if (at := mapping.date_at + 1) in unheaded and sample.mostly(at, dates.is_a_time):
        mapping = mapping.giving("time", at)
    texts = sample.filled(at := mapping.results[-1] + 1)
    is_note = texts and columns.is_free_text(texts, mapping.choices.players)
    if is_note and at in unheaded and "note" not in mapping.at:
        mapping = mapping.giving("note", at)
    # Alone, "Total cards" may be a day's, or all so far.
    [first, *others] = mapping.results
    is_a_sum = mapping.roles[first] == "cards" and words.says(mapping.head(first), "total")
    return mapping.giving(OPEN, first) if is_a_sum and not others else mapping
