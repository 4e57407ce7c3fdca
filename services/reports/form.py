"""A player's form: whether they break even, and whether they are improving.

Both use only the rule set played most, since each has its own odds.
"""

from typing import NamedTuple

from sqlalchemy import func, select

from ledger.stakes import VEGAS
from ledger.statistics import form
from ledger.statistics.skill import Skill
from models import Deal, PlaySession
from models.database import db
from search import calibration
from search.teaching import lessons
from services.owner import Owner
from services.reports.selection import Selection, deal_conditions
from services.reports.statistics import Comparison, Report
from solitaire.catalogue import KLONDIKE

TREND_DEALS = 1000


class Form(NamedTuple):
    rules: str  # the rule set played most
    deals: int
    coached: int
    players: int
    wins: int
    average: float
    benchmark: float | None  # the average count that breaks even
    verdict: form.Verdict | None  # against the benchmark
    trend: form.Trend
    skill: Skill | None  # from the reviewed deals, where they give a verdict that the counts cannot
    marks: dict[str, float]  # the averages of the strategy card and the coach, where measured


def of_report(owner: Owner, selection: Selection, report: Report) -> Form | None:
    """The form over the selected deals, or None if none is of the report's game."""
    if not report.comparisons:
        return None
    game, most = report.game, max(report.comparisons, key=_deals)
    totals = most.real.totals + most.online.totals
    counts = (
        select(Deal.cards)
        .join(Deal.session)
        .where(*deal_conditions(owner, selection), Deal.game == game.key, Deal.rules == most.rules)
    )
    benchmark, verdict = _benchmark(game.key, most.rules), None
    if benchmark is not None:
        seen = db.session.execute(counts.add_columns(func.count()).group_by(Deal.cards))
        verdict = form.against_benchmark(dict(seen.all()), benchmark, game.count.best)
    newest = counts.order_by(Deal.played_at.desc(), Deal.pk.desc()).limit(TREND_DEALS)
    in_order = db.session.scalars(newest).all()[::-1]
    trend = form.trend(in_order, fewer_is_better=game.count.fewer_is_better)
    average = totals.cards / totals.deals
    mix = func.count().filter(Deal.coached), func.count(PlaySession.player_pk.distinct())
    coached, players = db.session.execute(counts.with_only_columns(*mix)).one()
    skill = None
    is_open = verdict in ("too_early", "unclear")
    if benchmark and is_open and report.choices and report.choices.rules == most.rules:
        without_luck = report.choices.skill.against(benchmark)
        if without_luck in ("better", "worse"):
            skill, verdict = report.choices.skill, without_luck
    figures = totals.deals, coached, players, totals.wins, average, benchmark
    return Form(
        most.rules, *figures, verdict, trend, skill, _marks(most.rules) if benchmark else {}
    )


def _deals(comparison: Comparison) -> int:
    return comparison.real.totals.deals + comparison.online.totals.deals


def _benchmark(game: str, rules: str) -> float | None:
    """At Vegas stakes, which go with a limit on the passes."""
    is_vegas = game == KLONDIKE.key and KLONDIKE.rules[rules].passes is not None
    return VEGAS.buy_in_cents / VEGAS.per_card_cents if is_vegas else None


def _marks(rules: str) -> dict[str, float]:
    is_the_cards = KLONDIKE.rules[rules] is lessons.RULES
    card = {"the strategy card": lessons.figures().average_cards} if is_the_cards else {}
    return card | {"the coach": calibration.stored(rules).average_cards}
