from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.statistics import timeline
from tests.support.api import Api

START = datetime(2026, 3, 31, 19, tzinfo=UTC)


def log_evening(api, counts, start=START, **entry):
    for index, cards in enumerate(counts):
        api.log(cards, played_at=(start + timedelta(minutes=6 * index)).isoformat(), **entry)


def test_with_no_deals_nothing_divides_by_zero(api):
    stats = api.get("/stats")
    for name in (
        "average_cards",
        "win_rate",
        "profit_rate",
        "back_per_52_cents",
        "pace",
        "best_session",
    ):
        assert stats[name] is None
    assert (stats["net_cents"], stats["luck"]["verdict"], stats["running_total"]) == (
        0,
        "too_early",
        [],
    )


def test_figures_worked_out_by_hand(api):
    log_evening(api, [7, 11, 52, 0, 0, 10])  # -17 -14 194 142 90 88
    log_evening(api, [0, 12], START + timedelta(days=1))  # 36 44
    stats = api.get("/stats")
    expected = {
        "net_cents": 44_00,
        "average_cards": 11.5,
        "win_rate": 1 / 8,
        "profit_rate": 3 / 8,
        "back_per_52_cents": 57_50,
        "peak_cents": 194_00,
        "deepest_drawdown_cents": 158_00,
        "break_even_cards": 11,
        "streaks": {"in_profit": 2, "at_a_loss": 4, "wins": 1, "without_a_win": 5, "current": 1},
        "pace": {"timed_deals": 6, "deals_per_hour": 10.0, "net_per_hour_cents": 188_33},
    }
    assert {name: stats[name] for name in expected} == expected
    assert [stats[name]["net_cents"] for name in ("best_session", "worst_session")] == [
        88_00,
        -44_00,
    ]
    assert [(month["day"], month["deals"]) for month in stats["months"]] == [
        ("2026-03-01", 6),
        ("2026-04-01", 2),
    ]


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ("52 " * 19, "too_early"),
        ("52 " * 20, "ahead"),
        ("7 " * 60, "behind"),
        ("52 4 4 4 4 4 4 " * 6, "too_early"),
    ],
    ids=["too few", "always wins", "never wins", "too close"],
)
def test_luck_or_skill(api, counts, verdict):
    api.post("/sessions/from-paper", {"counts": counts}, 201)
    luck = api.get("/stats")["luck"]
    assert luck["verdict"] == verdict
    assert luck["low_cents"] <= luck["average_cents"] <= luck["high_cents"]


def test_filters_and_an_unfinished_deal(api):
    log_evening(api, [11])
    api.post("/playthroughs", {"rules": "draw1-pass1"}, 201)
    nets = {
        query: api.get(f"/stats?{query}")["net_cents"]
        for query in ("", "source=online", "rules=draw3-pass3", "to=2026-03-30")
    }
    assert list(nets.values()) == [-49_00, -52_00, 3_00, 0]
    vegas, draw_one = api.get("/stats")["comparisons"]
    assert (vegas["real"]["average_cards"], vegas["published"]["back_per_52_cents"]) == (11, 50_36)
    assert (draw_one["real"]["average_cards"], draw_one["online"]["average_cards"]) == (None, 0)


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 99_99),
            st.integers(0, 9_99),
            st.lists(st.integers(0, 52), min_size=1, max_size=4),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_every_sum_matches_the_csv(client, evenings):
    api = Api.sign_up(client)
    for buy_in, per_card, counts in evenings:
        log_evening(
            api, counts, session_id=api.open_session(buy_in_cents=buy_in, per_card_cents=per_card)
        )
    running = [0] + [Decimal(row["running_total"]) * 100 for row in api.export()]
    stats = api.get("/stats")
    assert [point["total_cents"] for point in stats["running_total"]] == running
    assert stats["deepest_drawdown_cents"] == max(
        high - low for at, high in enumerate(running) for low in running[at:]
    )
    for groups in ("sessions", "months"):
        assert (
            sum(group["net_cents"] for group in stats[groups]) == stats["net_cents"] == running[-1]
        )


def test_a_long_history_is_thinned_but_keeps_its_peak_and_its_end():
    nets = [208_00 if number % 997 == 0 else -17 for number in range(50_000)]
    points = timeline.follow(
        [timeline.Entry(START, START.date(), True, 1, False, net) for net in nets]
    ).points
    assert len(points) <= timeline.MAX_POINTS + 2
    assert max(point.total_cents for point in points) == max(accumulate(nets))
    assert points[-1].total_cents == sum(nets)
