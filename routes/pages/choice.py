"""The one choice of period and player that History, Stats and the export share."""

from datetime import date, datetime
from typing import NamedTuple

from ledger import clock, periods
from ledger.periods import Period
from routes.pages.filters import short_day
from services.reports.selection import Selection

_EARLIEST, _LATEST = date(clock.FIRST_YEAR, 1, 1), date(clock.LAST_YEAR, 12, 31)


class Choice(NamedTuple):
    today: date
    player_id: str | None = None
    first: date | None = None
    last: date | None = None

    @classmethod
    def of(cls, today: date, selection: Selection) -> "Choice":
        bounds = (selection.get("start"), selection.get("end"))
        first, last = (each.date() if isinstance(each, datetime) else each for each in bounds)
        return cls(today, selection.get("player_id"), first, last)

    @property
    def query(self) -> dict[str, object]:
        """As an address carries it."""
        return {"player_id": self.player_id, "from": self.first, "to": self.last}

    @property
    def period(self) -> Period | None:
        """None for all time. Its kind is month, year or dates."""
        if not (self.first or self.last):
            return None
        first, last = (
            min(max(day, _EARLIEST), _LATEST)
            for day in (self.first or _EARLIEST, self.last or _LATEST)
        )
        named = (periods.around(first, kind) for kind in ("month", "year"))
        return next((p for p in named if p[1:] == (first, last)), Period("dates", first, last))

    @property
    def name(self) -> str:
        period = self.period
        if period is None:
            return "All time"
        if period.kind != "dates":
            return f"{period.first:%B %Y}" if period.kind == "month" else str(period.first.year)
        if self.first and self.last:
            return " to ".join(dict.fromkeys(map(short_day, (self.first, self.last))))
        return f"From {short_day(period.first)}" if self.first else f"To {short_day(period.last)}"

    def around(self, day: date, kind: str) -> "Choice":
        """The same player, in the month or the year of that day."""
        _, first, last = periods.around(day, kind)
        return self._replace(first=first, last=last)
