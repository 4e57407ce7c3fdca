"""Writing deals.csv and sessions.csv, a chunk at a time."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from ledger._chunks import csv_chunks
from ledger.cells import guard
from ledger.clock import fixed_zone
from ledger.fresh_starts import CarriedStart, write_cell
from ledger.money import plain_money
from ledger.stakes import Stakes
from ledger.totals import Totals

DEAL_COLUMNS = (
    "date,time,player,session,source,game,rules,cards,won,buy_in,per_card,payout,net,"
    "session_total,running_total,note,played_at,deal_id,session_id,win_payout,coached,extra_count,"
    "bankroll,sitting_id,par,coach_cards,moves,seconds,deck,opening,fresh_starts,moved_in,"
    "session_ended_at,month,session_label,deal_number"
)
SHORT_COLUMNS = (
    "date,time,month,player,session_label,deal_number,source,game,cards,buy_in,per_card,net,"
    "session_total,bankroll,note,deal_id"
)
_SHORTENED = itemgetter(*map(DEAL_COLUMNS.split(",").index, SHORT_COLUMNS.split(",")))
SESSION_COLUMNS = (
    "date,player,session,deals,wins,cards,buy_in,payout,net,running_total,"
    "source,game,rules,deal_buy_in,per_card,win_payout,started_at,session_id,month,session_label"
)


class Play(NamedTuple):
    """How an online deal went. It is given only once the deal is over, since it holds the deck."""

    par: int | None = None
    coach_cards: int | None = None
    moves: int | None = None
    seconds: int | None = None
    deck: str | None = None


NO_PLAY = Play()


class DealLine(NamedTuple):
    utc: datetime  # naive, because attaching a zone to each row doubles the cost of its time
    offset_minutes: int
    date_only: bool
    player: str
    session: str
    source: str
    game: str
    rules: str
    cards: int
    won: bool
    buy_in_cents: int
    per_card_cents: int
    win_payout_cents: int | None
    payout_cents: int
    note: str
    deal_id: str
    session_id: str
    coached: bool
    extra: int | None
    sitting_id: str = ""
    moved_in: bool = False
    session_ended_at: datetime | None = None  # naive, in UTC
    play: Play = NO_PLAY
    bankroll_cents: int | None = None
    opening_cents: int | None = None
    fresh_starts: Sequence[CarriedStart] = ()
    session_label: str = ""
    deal_number: int = 1

    @property
    def local(self) -> datetime:
        return self.utc + _offset(self.offset_minutes)[0]


class SessionLine(NamedTuple):
    started: datetime
    player: str
    session: str
    source: str
    game: str
    rules: str
    stakes: Stakes
    totals: Totals
    session_id: str
    session_label: str


def deals_csv(
    lines: Iterable[DealLine], *, semicolons: bool = False, short: bool = False
) -> Generator[bytes, None, None]:
    """Deals, given oldest first. Semicolons come with decimal commas."""
    rows = _deal_rows(lines, "," if semicolons else ".")
    if short:
        return csv_chunks(SHORT_COLUMNS, map(_SHORTENED, rows), semicolons)
    return csv_chunks(DEAL_COLUMNS, rows, semicolons)


def sessions_csv(
    lines: Iterable[SessionLine], *, semicolons: bool = False
) -> Generator[bytes, None, None]:
    return csv_chunks(SESSION_COLUMNS, _session_rows(lines, "," if semicolons else "."), semicolons)


@lru_cache
def _offset(minutes: int) -> tuple[timedelta, str]:
    """An offset as a shift, and as ISO 8601 writes it."""
    return timedelta(minutes=minutes), datetime(2000, 1, 1, tzinfo=fixed_zone(minutes)).isoformat()[
        19:
    ]


def _deal_rows(lines: Iterable[DealLine], point: str) -> Iterator[Sequence[object]]:
    money = lru_cache(4096)(partial(plain_money, point=point))
    name = lru_cache(256)(guard)
    by_player: defaultdict[str, int] = defaultdict(int)
    by_session: defaultdict[str, int] = defaultdict(int)
    for line in lines:
        net = line.payout_cents - line.buy_in_cents
        by_player[line.player] += net
        by_session[line.session_id] += net
        shift, suffix = _offset(line.offset_minutes)
        local = (line.utc + shift).isoformat()
        yield (
            local[:10],
            "" if line.date_only else local[11:],
            name(line.player),
            name(line.session),
            line.source,
            line.game,
            line.rules,
            line.cards,
            int(line.won),
            money(line.buy_in_cents),
            money(line.per_card_cents),
            money(line.payout_cents),
            money(net),
            money(by_session[line.session_id]),
            plain_money(by_player[line.player], point),
            line.note and guard(line.note),
            local + suffix,
            line.deal_id,
            line.session_id,
            "" if line.win_payout_cents is None else money(line.win_payout_cents),
            int(line.coached),
            line.extra,
            "" if line.bankroll_cents is None else plain_money(line.bankroll_cents, point),
            line.sitting_id,
            *line.play,
            "" if line.opening_cents is None else money(line.opening_cents),
            write_cell(line.fresh_starts, point) if line.fresh_starts else "",
            1 if line.moved_in else "",
            f"{line.session_ended_at.isoformat()}Z" if line.session_ended_at else "",
            local[:7],
            line.session_label,  # it begins with a date, so it needs no guard
            line.deal_number,
        )


def _session_rows(lines: Iterable[SessionLine], point: str) -> Iterator[Sequence[object]]:
    money = partial(plain_money, point=point)
    by_player: defaultdict[str, int] = defaultdict(int)
    for line in lines:
        totals, stakes = line.totals, line.stakes
        by_player[line.player] += totals.net_cents
        yield (
            line.started.date(),
            guard(line.player),
            guard(line.session),
            totals.deals,
            totals.wins,
            totals.cards,
            money(totals.buy_in_cents),
            money(totals.payout_cents),
            money(totals.net_cents),
            money(by_player[line.player]),
            line.source,
            line.game,
            line.rules,
            money(stakes.buy_in_cents),
            money(stakes.per_card_cents),
            "" if stakes.win_payout_cents is None else money(stakes.win_payout_cents),
            line.started.isoformat(),
            line.session_id,
            f"{line.started:%Y-%m}",
            line.session_label,
        )
