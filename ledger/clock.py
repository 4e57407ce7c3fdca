"""Times as the books keep them: whole seconds in UTC, plus the player's offset in minutes."""

from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

FIRST_YEAR, LAST_YEAR = 1900, 2199
MAX_OFFSET = timedelta(hours=23, minutes=59)

# A time written with Z is an instant whose local offset is unknown (RFC 9557), unlike +00:00.
OFFSET_UNKNOWN = timezone(timedelta(), "Z")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


@cache
def fixed_zone(offset_minutes: int) -> timezone:
    return timezone(timedelta(minutes=offset_minutes))


def at_offset(moment: datetime, minutes: int) -> datetime:
    """A stored time, on the player's own clock."""
    return moment.astimezone(fixed_zone(minutes))


def offset_minutes(moment: datetime) -> int:
    """Its offset in whole minutes, rounded down but never to a whole day, which no zone can be."""
    return max(moment.utcoffset() or timedelta(), -MAX_OFFSET) // timedelta(minutes=1)


def dates_skipped(before: datetime, after: datetime) -> list[date]:
    """The dates that a clock loses when it is reset: any that it leaves early or joins after noon.

    >>> [str(day) for day in dates_skipped(datetime(2026, 3, 1, 13), datetime(2026, 3, 2, 8))]
    ['2026-03-01']
    >>> [str(day) for day in dates_skipped(datetime(2026, 3, 1, 22), datetime(2026, 3, 2, 17))]
    ['2026-03-01', '2026-03-02']
    >>> dates_skipped(datetime(2026, 3, 1, 9), datetime(2026, 3, 1, 17))
    []
    """
    ahead = (after.date() - before.date()).days
    lost = ahead + (after.time() >= time(12)) if ahead > 0 else 0
    return [before.date() + timedelta(days=days) for days in range(lost)]


def localize(moment: datetime | None, zone: str) -> datetime:
    """The moment (default: now) with a fixed offset, taken from the zone if it has none."""
    if moment is None:
        moment = now().astimezone(ZoneInfo(zone))
    elif moment.tzinfo is None:
        moment = moment.replace(tzinfo=ZoneInfo(zone))
    elif moment.tzinfo is OFFSET_UNKNOWN:
        moment = moment.astimezone(ZoneInfo(zone))
    return moment.replace(microsecond=0, tzinfo=fixed_zone(offset_minutes(moment)))
