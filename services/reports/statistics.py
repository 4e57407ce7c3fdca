"""Statistics over a selection of deals. An unfinished deal counts as it stands, as in the CSV."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, DateTime, func, or_, select, type_coerce

from ledger.stakes import NO_MONEY, Stakes
from ledger.statistics import summary, timeline
from ledger.statistics.published import PUBLISHED, Published
from ledger.statistics.summary import Luck, Result, Summary, Tally
from ledger.statistics.timeline import Group, Timeline
from ledger.totals import Totals
from models import Deal, PlaySession, Playthrough, Review, Source
from models.database import db
from services.books import games
from services.owner import Owner
from services.reports import decisions, records, scorecard
from services.reports.selection import Selection, deal_conditions
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.game import Game

LAST_SESSIONS, LAST_MONTHS = 60, 240
RECENT_DEALS = 20

_FOR_MONEY = or_(Deal.buy_in_cents > 0, Deal.per_card_cents > 0, Deal.win_payout_cents.is_not(None))

_ALIKE: tuple[Any, ...] = (
    Deal.game,
    Deal.rules,
    Deal.source,
    Deal.cards,
    Deal.won,
    Deal.buy_in_cents,
    Deal.per_card_cents,
    Deal.win_payout_cents,
)


class SessionResult(NamedTuple):
    """How a session went, counting only those of its deals that are selected."""

    id: str
    name: str
    day: date
    deals: int
    net_cents: int


class Comparison(NamedTuple):
    """Under one rule set: real cards, online play and the published odds, side by side."""

    rules: str
    real: Summary
    online: Summary
    published: Published | None


class AgainstPar(NamedTuple):
    """The average cards of the player, of par and of the coach, all on the same online deals."""

    deals: int
    player: float
    par: float
    coach: float


@dataclass(frozen=True)
class Report:
    game: Game  # the game that the counts are of; the money covers every selected game
    summary: Summary
    luck: Luck
    timeline: Timeline
    best_session: SessionResult | None
    worst_session: SessionResult | None
    sessions: list[SessionResult]
    months: list[Group]
    counts: dict[int, int]  # deals by their count
    break_even_cards: int | None  # at the stakes played most
    comparisons: list[Comparison]
    against_par: AgainstPar | None
    choices: decisions.Choices | None
    records: records.Records  # at `game`
    games: list[str]  # those that the money and the timeline cover
    by_game: dict[str, Totals]  # every selected deal


class Scores(NamedTuple):
    """Further figures on one game's counts. A figure is None if there are too few deals for it."""

    recent_deals: int
    recent_average: float | None  # once there are earlier deals to set it against
    average_extra: float | None
    round_totals: list[int]  # of the complete rounds in the sessions selected


def report(owner: Owner, selection: Selection) -> Report:
    game = games.game_named(selection.get("game"))
    which = deal_conditions(owner, selection)
    everything = _tally(which)
    # Another game joins this one's figures only where it was played for money.
    tally = {r: n for r, n in everything.items() if r.game == game.key or r.stakes != NO_MONEY}
    course = timeline.follow(_entries([*which, on_the_timeline(game)]))
    counts: Counter[int] = Counter()
    stakes: Counter[Stakes] = Counter()
    for result, times in tally.items():
        if result.game == game.key:
            counts[result.cards] += times
            stakes[result.stakes] += times
    by_net = sorted(course.sessions, key=lambda pk: course.sessions[pk].net_cents)
    last = list(course.sessions)[-LAST_SESSIONS:]
    named = _named({pk: course.sessions[pk] for pk in last + by_net[:1] + by_net[-1:]})
    return Report(
        game=game,
        summary=summary.summarise(tally, game.key),
        luck=summary.luck_or_skill(tally, {key: each.count.best for key, each in GAMES.items()}),
        timeline=course,
        best_session=named.get(by_net[-1]) if by_net else None,
        worst_session=named.get(by_net[0]) if by_net else None,
        sessions=[named[pk] for pk in last if pk in named],
        months=course.months[-LAST_MONTHS:],
        counts=dict(sorted(counts.items())),
        break_even_cards=_break_even(stakes.most_common(1)[0][0], game) if stakes else None,
        comparisons=_comparisons(tally, game),
        against_par=_against_par(which),
        choices=decisions.of_deals(which) if game.key == KLONDIKE.key else None,
        records=records.of_deals([*which, Deal.game == game.key]),
        games=[key for key in GAMES if any(result.game == key for result in tally)],
        by_game={
            key: summary.totals_of(played)
            for key in GAMES
            if (played := {r: n for r, n in everything.items() if r.game == key})
        },
    )


def on_the_timeline(game: Game) -> ColumnElement[bool]:
    return or_(Deal.game == game.key, _FOR_MONEY)


def scores(owner: Owner, selection: Selection, game: Game) -> Scores:
    which = [*deal_conditions(owner, selection), Deal.game == game.key]
    chosen = select(Deal.cards).join(Deal.session).where(*which)
    newest = chosen.order_by(Deal.played_at.desc(), Deal.pk.desc()).limit(RECENT_DEALS + 1)
    last = db.session.scalars(newest).all()
    mean_extra = chosen.with_only_columns(func.avg(Deal.extra))
    extra = db.session.scalar(mean_extra) if game.extra else None
    sessions = Deal.session_pk.in_(chosen.with_only_columns(Deal.session_pk).correlate(None))
    cards = scorecard.rounds(game.round, sessions) if game.round else []
    return Scores(
        RECENT_DEALS,
        sum(last[:RECENT_DEALS]) / RECENT_DEALS if len(last) > RECENT_DEALS else None,
        None if extra is None else float(extra),
        [card.total for card in cards if card.is_complete],
    )


def _tally(which: list[ColumnElement[bool]]) -> Tally:
    query = select(func.count(), *_ALIKE).join(Deal.session).where(*which).group_by(*_ALIKE)
    return {
        Result(game, rules, source, Stakes(*stakes), cards, won): times
        for times, game, rules, source, cards, won, *stakes in db.session.execute(query)
    }


def _entries(which: list[ColumnElement[bool]]) -> list[timeline.Entry]:
    query = select(
        type_coerce(Deal.played_at, DateTime),
        Deal.played_on,
        Deal.date_only,
        Deal.session_pk,
        Deal.won,
        Deal.payout_cents - Deal.buy_in_cents,
    )
    ordered = query.join(Deal.session).where(*which).order_by(Deal.played_at, Deal.pk)
    return list(map(timeline.Entry._make, db.session.connection().execute(ordered).all()))


def _against_par(which: list[ColumnElement[bool]]) -> AgainstPar | None:
    sums = select(
        func.count(), func.sum(Deal.cards), func.sum(Review.par), func.sum(Review.coach_cards)
    )
    reviewed = sums.select_from(Playthrough).join(Review).join(Playthrough.deal).join(Deal.session)
    online = reviewed.where(*which, Review.coach_cards.is_not(None), Deal.source == Source.ONLINE)
    deals, *cards = db.session.execute(online).one()
    return AgainstPar(deals, *((total or 0) / deals for total in cards)) if deals else None


def _named(groups: dict[int, Group]) -> dict[int, SessionResult]:
    """Add each session's id and name to its figures. Both mappings are by the session's key."""
    query = select(PlaySession.pk, PlaySession.id, PlaySession.name).where(
        PlaySession.pk.in_(groups)
    )
    return {
        pk: SessionResult(session_id, name, groups[pk].day, groups[pk].deals, groups[pk].net_cents)
        for pk, session_id, name in db.session.execute(query)
    }


def _break_even(stakes: Stakes, game: Game) -> int | None:
    """The lowest count that loses no money, if a deal costs any."""
    counts = range(game.count.low, game.count.high + 1) if stakes.buy_in_cents else ()
    return next((n for n in counts if stakes.net_cents(n, won=n == game.count.high) >= 0), None)


def _comparisons(tally: Tally, game: Game) -> list[Comparison]:
    def played(rules: str, source: Source) -> Summary:
        kind = (game.key, rules, source)
        return summary.summarise({r: n for r, n in tally.items() if r[:3] == kind}, game.key)

    return [
        Comparison(
            rules,
            played(rules, Source.REAL),
            played(rules, Source.ONLINE),
            PUBLISHED.get((game.key, rules)),
        )
        for rules in game.rules
        if any(result[:2] == (game.key, rules) for result in tally)
    ]
