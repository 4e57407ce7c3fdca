"""When a daily deal begins and ends. Players choose their own time zones, so the last one rules."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from ledger import clock

_A_DAY = timedelta(days=1)
_LAST_ZONE = clock.fixed_zone(-12 * 60)


def begins(day: date, zone: str) -> datetime:
    return clock.localize(datetime.combine(day, time()), zone)


def ends_everywhere(day: date, zone: str) -> datetime:
    """The moment after which no one can begin the day's deal, on this zone's clock."""
    return datetime.combine(day + _A_DAY, time(), _LAST_ZONE).astimezone(ZoneInfo(zone))


def is_past_everywhere(day: date) -> bool:
    return day < first_still_dealt()


def first_still_dealt() -> date:
    """The earliest date that is still today somewhere."""
    return clock.now().astimezone(_LAST_ZONE).date()


def first_still_counting() -> date:
    """The earliest date on which a move still changes an attempt. Earlier standings are final."""
    return first_still_dealt() - _A_DAY
