"""Reading a whole file: suggest a mapping, apply it, and ask about the first thing left over."""

from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from ledger.importing import check, headers
from ledger.importing.apply import Applied
from ledger.importing.cells import words
from ledger.importing.cells.calendar import month_named
from ledger.importing.deals import Catalogue, FileDeal
from ledger.importing.files.sheets import MAX_ROWS, Sheet, open_sheets
from ledger.importing.headers import COUNTING, UNCLEAR
from ledger.importing.leftovers import openings, rows
from ledger.importing.leftovers.leftover import LEAVE_OUT, Change, Leftover
from ledger.importing.mapping import Choices, Mapping
from ledger.importing.preview import Preview
from ledger.importing.problems import (
    Answer,
    ChoiceNeeded,
    Problem,
    TooLarge,
    Unreadable,
    Unsettled,
    clipped,
)
from ledger.importing.suggest import Sample, suggest, with_dates
from ledger.importing.titles import Title

MOST_SHEETS = 20
MOST_ANSWERS = 5


class Progress(NamedTuple):
    stage: str
    done: int
    total: int


@dataclass
class Reading:
    """How a file was read. It is filled in as far as the reading got."""

    preview: Preview = field(default_factory=Preview)
    deals: list[FileDeal] = field(default_factory=list)
    openings: dict[str, int] = field(default_factory=dict)  # in cents, by the player's name
    problems: list[Problem] = field(default_factory=list)
    orders_in_doubt: list[str] = field(default_factory=list)  # if several fit the dates


@dataclass
class FileReader:
    catalogue: Catalogue
    choices: Choices
    reading: Reading = field(default_factory=Reading)

    def read(self, data: bytes) -> Generator[Progress]:
        """Fill in `reading`. Raises Unreadable, or ChoiceNeeded if anything is left over."""
        self._sheets = open_sheets(data)
        self._logs = [sheet for sheet in self._sheets if sheet.is_visible and sheet.dated_rows]
        self.reading.preview.sheets = [sheet.name for sheet in self._sheets if sheet.name]
        sheet = self._choose_sheet()
        if leftover := (yield from self._read(sheet)):
            answers = self._answers(sheet, leftover)
            raise ChoiceNeeded(leftover.cause, leftover.question, leftover.option, answers)

    def _read(self, sheet: Sheet) -> Generator[Progress, None, Leftover | None]:
        reading, preview = self.reading, self.reading.preview
        preview.format = sheet.description
        if not next(sheet.rows(), None):
            raise Unreadable("The file is empty.")
        sample = Sample(sheet, self.choices, self.catalogue)
        if sheet.size > MAX_ROWS and sum(1 for _ in sample.all_rows()) > MAX_ROWS:
            raise TooLarge(f"The file has more than {MAX_ROWS:,} rows.")
        mapping = suggest(sample)
        preview.show_mapping(sheet, sample, mapping)
        is_dated = mapping.at.keys() & {"date", "played_at"}
        if is_dated and not mapping.results and (leftover := check.of_no_result(sample, mapping)):
            preview.mark_columns(leftover.columns)
            return leftover
        _check_roles(mapping)
        applied = yield from self._apply(sample, mapping, sheet.size)
        leftover = next(check.leftovers(sample, applied, rows.settle(applied)), None)
        preview.show_rows(sheet, applied, leftover)
        if leftover and leftover.option == "date_order":
            reading.orders_in_doubt, cell = applied.days.orders
            cause = f"could be read in {len(reading.orders_in_doubt)} ways"
            where = mapping.title(mapping.date_at)
            reading.problems = [Problem(row, where, cell, cause) for row in leftover.rows]
        if not leftover:
            reading.problems = applied.problems
            reading.deals, reading.openings = _outcome(applied)
            if (name := self._tab_name(sheet)) and not any(deal.player for deal in reading.deals):
                offer = _answer(Change(f"These are {name}’s deals", {"player": name}), applied)
                preview.offers = [] if self.choices.has_usual_player else [offer]
        return leftover

    def _apply(
        self, sample: Sample, mapping: Mapping, size: int
    ) -> Generator[Progress, None, Applied]:
        """If only the rows past the sample settle the order of the dates, it takes two readings."""
        applied = Applied(mapping, self.catalogue)
        for done in applied.read(sample.all_rows):
            yield Progress("reading", done, size)
        orders, doubtful = applied.days.orders
        if orders and not doubtful and orders != [mapping.date_order]:
            applied = Applied(with_dates(sample, mapping, orders[0]), self.catalogue)
            deque(applied.read(sample.all_rows), 0)
        return applied

    def _choose_sheet(self) -> Sheet:
        found, preview = self._sheets, self.reading.preview
        if self.choices.sheet is not None and preview.sheets:
            found = [sheet for sheet in found if sheet.name == self.choices.sheet]
        if not found:
            raise Unreadable(f"The workbook has no such sheet. It has: {preview.sheets}.")
        found = [sheet for sheet in found if sheet.is_visible] or found
        dated = [each for each in found if each.dated_rows or headers.names_a_date(each.header[1])]
        dated = [sheet for sheet in dated if sheet.early[1:] or not sheet.header[0]] or dated
        logs = [sheet for sheet in dated if not _is_a_summary(sheet)] or dated
        if logs[1:]:
            names = ", ".join(repr(sheet.name) for sheet in logs[:MOST_SHEETS])
            answers = [answer for sheet in logs[:MOST_SHEETS] for answer in self._offer(sheet)]
            cause = f"Several sheets could hold deals: {names}."
            raise ChoiceNeeded(cause, "Which one first?", "sheet", answers)
        chosen = logs[0] if logs else max(found, key=lambda each: len(each.early))
        if others := [sheet.name for sheet in self._logs if sheet is not chosen]:
            preview.notices.append(
                f"Other sheets with dates, to import one at a time: {', '.join(others)}."
            )
        return chosen

    def _offer(self, sheet: Sheet) -> Iterator[Answer]:
        applied = self._try(sheet, Change("", {}))
        if (name := self._tab_name(sheet)) and not self.choices.has_usual_player:
            label = f"{sheet.name}, as {name}’s deals"
            yield _answer(Change(label, {"sheet": sheet.name, "player": name}), applied)
        label = f"{sheet.name}, as the usual player’s" if name else sheet.name
        yield _answer(Change(label, {"sheet": sheet.name}), applied)

    def _tab_name(self, sheet: Sheet) -> str:
        """The sheet's name, if the workbook may have a tab for each player."""
        has_names = "player" in map(headers.role_named, sheet.header[1]) or self.choices.player
        could_be = self._logs[1:] and words.could_be_a_name(sheet.name) and not has_names
        return (
            Title(0, [sheet.name], False, 0).name
            if could_be and not month_named(sheet.name)
            else ""
        )

    def _answers(self, sheet: Sheet, leftover: Leftover) -> list[Answer]:
        """The changes that fit the sheet, each with what would follow."""
        tried = [_answer(change, self._try(sheet, change)) for change in leftover.changes]
        fewest = min((each.problems for each in tried), default=0)
        last = [each for each in tried[-1:] if each.label.startswith(LEAVE_OUT)]
        fitting = [
            each
            for each in tried
            if each.problems <= fewest + each.deals // 4 and each not in last
            if each.deals or not each.problems or leftover.option != "columns"
        ]
        return [*fitting[:MOST_ANSWERS], *last]

    def _try(self, sheet: Sheet, change: Change) -> Applied | None:
        try:
            sample = Sample(sheet, replace(self.choices, **change.options), self.catalogue)
            _check_roles(mapping := suggest(sample))
            applied = _finish(self._apply(sample, mapping, 0))
            rows.settle(applied)
            _outcome(applied)
        except Unreadable:
            return None
        return applied


def _finish(steps: Generator[Progress, None, Applied]) -> Applied:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(Applied, end.value)


def _outcome(applied: Applied) -> tuple[list[FileDeal], dict[str, int]]:
    """The deals, and each player's opening amount."""
    return [] if applied.reader.reads_sums else applied.deals, openings.chosen(applied)


def _answer(change: Change, applied: Applied | None) -> Answer:
    options = {
        name: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in change.options.items()
    }
    deals, amounts = _outcome(applied) if applied else ([], {})
    net = sum(deal.score.net_cents for deal in deals)
    faults = len(applied.problems) if applied else 1
    return Answer(change.label, options, len(deals), net, sum(amounts.values()) or None, faults)


def _is_a_summary(sheet: Sheet) -> bool:
    """Whether its header names a number of games, or a balance and no result."""
    named = set(map(headers.role_named, sheet.header[1]))
    return "deals" in named or ("running" in named and named.isdisjoint((*COUNTING, UNCLEAR)))


def _check_roles(mapping: Mapping) -> None:
    names = ", ".join(clipped(name) for name in mapping.header[:20] if name)
    seen = f"The columns are: {names}." if names else "The file seems to have no header row."
    if not mapping.results and mapping.at.keys() & {"date", "played_at"}:
        raise Unsettled(f"No column holds the cards or the net money. {seen}")
    if mapping.at.keys().isdisjoint(("date", "played_at")):
        raise Unsettled(
            f"No column holds the date. {seen} Give each deal a row, such as 2026-01-17,7."
        )
    for role in (role for role in mapping.at if mapping.roles.count(role) > 1):
        way = " To bring in two blocks of deals, move one under the other." * (role == "date")
        raise Unsettled(f"Two columns hold the {role.replace('_', ' ')}. {seen}{way}")
