"""Giving every row its moment, where a sheet writes the day once, or the year elsewhere."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import pairwise

from ledger import clock
from ledger.importing.cells import dates, words
from ledger.importing.cells.calendar import month_named
from ledger.importing.cells.dates import Form, Written
from ledger.importing.deals import Cells, When, exact_moment, read_cell
from ledger.importing.mapping import Mapping
from ledger.importing.problems import BadCell

_YEAR = re.compile(r"(?<![\d.,$€£-])((?:19|20)\d\d)(?:\s*[-–/]\s*((?:19|20)?\d\d))?(?![.,/-]?\d)")
_NEW_YEAR = 7  # a step of so many months against the run of the dates
_NEW_MONTH = 20  # a step back of so many days
_DAWN = 6  # o'clock
_NOON = time(12)
# Excel takes 1900 for a leap year and other spreadsheets do not, so they differ on earlier days.
_SPREADSHEETS_AGREE_FROM = date(1900, 3, 1)


def years_in(row: Sequence[str]) -> list[int]:
    """The years that a title or a heading names. Beside other words, 2000 is more often money."""
    text = " ".join(row)[:200]
    if words.says(text, "other_year", "total", "opening"):
        return []
    years = [dates.full_year(int(year)) for found in _YEAR.findall(text) for year in found if year]
    return [year for year in years if year != 2000 or text.strip() == "2000"]


def direction(days: Iterable[Written]) -> int:
    """1 if these days run forwards, -1 if backwards, and 0 if in no order."""
    steps = [
        1 if after.filled() > before.filled() else -1
        for before, after in pairwise(days)
        if after[:3] != before[:3]
        if after.year or abs(after.filled().month - before.filled().month) < _NEW_YEAR
    ]
    # A few rows that were written in late do not change it.
    return (-1 if sum(steps) < 0 else 1) if 5 * abs(sum(steps)) >= 3 * len(steps) else 0


class Days:
    """Follows a sheet down, remembering the last day, month and year that it gave."""

    def __init__(self, mapping: Mapping) -> None:
        self._mapping, self._choices, self._this_year = mapping, mapping.choices, clock.now().year
        name, *titles = (years_in(row) for _, row in mapping.titles)
        self.titled = sorted({year for years in titles for year in years} or name)
        is_a_season = len(self.titled) == 2 and self.titled[1] - self.titled[0] == 1
        self._year = self._choices.year
        if self._year is None and (is_a_season or len(self.titled) == 1):
            self._year = self.titled[-1 if mapping.runs < 0 else 0]
        self._may_turn = is_a_season or self._choices.year is not None
        self._awaits_a_turn = is_a_season and self._choices.year is None
        self._month: int | None = None  # that a heading or a column gave
        self._day: date | None = None
        self._time: time | None = None
        self._yearless = ""  # the first date that has no year
        self._is_in_doubt = self._follows_a_day = self._has_risen = False
        self.first_of: dict[Form, tuple[int, date]] = {}  # row and day, if it could be misread
        self.written: dict[str, int] = {}  # each date, with its first row
        self.astray: dict[int, str] = {}  # by row, why its year is in doubt
        for _, row in mapping.titles:
            self._note_month(row)

    @property
    def lacking_a_year(self) -> str:
        """A date whose year nothing settles, if there is one."""
        return self._yearless if self._is_in_doubt or self._awaits_a_turn else ""

    @cached_property
    def orders(self) -> tuple[list[str], str]:
        """Once it is read: the orders that fit the sheet, and a date that differs by them."""
        return ([], "") if self._choices.date_order else dates.possible_orders(self.written)

    def note_heading(self, row: Sequence[str]) -> None:
        """A row such as "January 2026" dates those under it."""
        if len(years := set(years_in(row))) == 1:
            self.titled += list(years) if self.titled else []
            self._set_year(years.pop())
        self._note_month(row)

    def moment(self, number: int, cells: Cells) -> When:
        """A row with no date takes the one above. Raises BadCell."""
        if "played_at" in cells and (exact := read_cell(cells, "played_at", exact_moment)):
            return _checked(exact, cells)
        role = "played_at" if "played_at" in cells and "date" not in cells else "date"
        day_text, time_text = dates.split(cells.get(role, ""))
        time_role, time_text = ("time", cells["time"]) if "time" in cells else (role, time_text)
        at = read_cell({time_role: time_text}, time_role, dates.read_time) if time_text else None
        if day_text:
            self.written.setdefault(day_text, number)
            try:
                self._day, self._time = self._whole(number, day_text, cells), None
            except ValueError as error:
                raise BadCell(role, str(error)) from None
        elif not self._day:
            raise BadCell("date", "is empty, and every deal needs its date")
        elif at and self._time and self._is_past_midnight(self._time, at):
            self._day += timedelta(days=1)
        self._time = at or self._time
        return _on_the_clock(self._day, at, at and at.tzinfo, self._choices.zone)

    def _is_past_midnight(self, before: time, at: time) -> bool:
        return at.hour < _DAWN and before.hour >= _NOON.hour and self._mapping.runs >= 0

    def _whole(self, number: int, text: str, cells: Cells) -> date:
        if "year" in cells or "month" in cells:
            self._note_columns(cells)
        year, month, day, form = dates.read(text, self._mapping.date_order)
        if not (month := month or self._month_of(day)):
            raise ValueError("needs a day, a month and a year")
        if form is Form.NUMBERS or (form is Form.STORED and month != day <= 12):
            self.first_of.setdefault(form, (number, date(2000, month, day)))
            if form is Form.STORED and self._choices.turned_dates == "yes":
                month, day = day, month
        if year is None:
            year, self._yearless = self._year_of(month), self._yearless or text
        else:
            self._year, self._may_turn, self._awaits_a_turn = year, True, False
            self._check_year(number, year, month)
        self._follows_a_day = True
        if not clock.FIRST_YEAR <= year <= clock.LAST_YEAR:
            raise ValueError(f"is not in the years {clock.FIRST_YEAR} to {clock.LAST_YEAR}")
        if year > self._this_year + 1:
            raise ValueError(f"is too far ahead: it would be in the year {year}")
        try:
            return date(year, month, day)
        except ValueError:
            raise ValueError(f"is not a day of the calendar in {year}") from None

    def _check_year(self, number: int, year: int, month: int) -> None:
        follows_december = self._day and (self._day.year, self._day.month) == (year, 12)
        if self.titled and year not in self.titled:
            self.astray[number] = f"is dated {year}, under a title that says {self.titled[0]}"
        elif month == 1 and follows_december and self._mapping.runs >= 0:
            self.astray[number] = f"is dated January {year}, after that year's December"

    def _note_columns(self, cells: Cells) -> None:
        if "year" in cells and (digits := re.fullmatch(r"\D?(\d\d|\d{4})", cells["year"])):
            self._set_year(dates.full_year(int(digits[1])))
        if month := cells.get("month"):
            self._month = int(month) if re.fullmatch("[0-9]{1,2}", month) else None
            self.note_heading([month])

    def _month_of(self, day: int) -> int | None:
        """Days that rise to the end of a month and begin again have left it."""
        if self._day and self._day.month == self._month:
            if self._has_risen and self._day.day - day >= _NEW_MONTH:
                raise ValueError("seems to be in the next month; write the month over it")
            self._has_risen = self._has_risen or day > self._day.day
        return self._month

    def _year_of(self, month: int) -> int:
        if self._year is None:
            self._year, self._is_in_doubt = self._this_year, True
        last = self._day.month if self._day and self._follows_a_day else month
        if (last - month) * self._mapping.runs >= _NEW_YEAR:
            self._year, self._awaits_a_turn = self._year + self._mapping.runs, False
            self._is_in_doubt = self._is_in_doubt or not self._may_turn
        return self._year

    def _set_year(self, year: int) -> None:
        self._year, self._follows_a_day, self._awaits_a_turn = year, False, False

    def _note_month(self, row: Sequence[str]) -> None:
        months = set(map(month_named, words.WORD.findall(" ".join(row)[:200]))) - {None}
        if len(months) == 1:
            self._month = months.pop()


@lru_cache(1024)
def _on_the_clock(day: date, at: time | None, _offset: object, zone: str) -> When:
    """Two times with different offsets can be equal, so the offset is part of the cache's key."""
    return When(clock.localize(datetime.combine(day, at or _NOON), zone), at is None)


def _checked(exact: datetime, cells: Cells) -> When:
    """A spreadsheet respells `date` and `time`, but leaves `played_at` alone."""
    if "date" not in cells:
        return When(exact, False, True)
    day_text, time_text = dates.split(cells["date"])
    role, time_text = ("time", cells["time"]) if "time" in cells else ("date", time_text)
    if day_text != cells["played_at"][:10] and not _could_be(day_text, exact.date()):
        raise BadCell("date", f"disagrees with played_at, {exact.date()}; clear one of them")
    if time_text and time_text != cells["played_at"][11:19]:
        at = read_cell({role: time_text}, role, dates.read_time)
        if at and (at.hour, at.minute) != (exact.hour, exact.minute):
            raise BadCell(role, f"disagrees with played_at, {exact:%H:%M}; clear one of them")
    return When(exact, not time_text, True)


@lru_cache(1024)
def _could_be(text: str, day: date) -> bool:
    """Whether a spreadsheet could have written the day like this, perhaps without its century."""
    written = (each.filled() for each in dates.readings(text).values())
    return day < _SPREADSHEETS_AGREE_FROM or any(
        (each.year % 100, each.month, each.day) == (day.year % 100, day.month, day.day)
        for each in written
    )
