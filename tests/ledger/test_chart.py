from hypothesis import given
from hypothesis import strategies as st

from ledger.chart import MAX_POINTS, line_chart


def test_a_small_chart_worked_out_by_hand():
    chart = line_chart([0, -50_00, 150_00], levels=[100_00], unit=100)
    assert chart.points == [(0, 75), (50, 100), (100, 0)]
    assert [tick.value for tick in chart.up] == [-50_00, 0, 50_00, 100_00, 150_00]
    assert (chart.zero, chart.levels) == (75, [(100_00, 25)])


def test_thinning_keeps_the_ends_and_a_lone_peak():
    values = [index % 7 for index in range(100_001)]
    values[33_333], values[77_777] = 1000, -1000
    points = line_chart(values).points
    assert len(points) <= MAX_POINTS
    assert {(0, 50), (33.33, 0), (77.78, 100)} <= set(points)
    assert points[-1].x == 100


@given(st.lists(st.integers(-(10**13), 10**13), min_size=1))
def test_any_values_fit_the_plot_with_a_few_ticks_and_zero(values):
    chart = line_chart(values, unit=100)
    assert all(0 <= x <= 100 and 0 <= y <= 100 for x, y in chart.points)
    assert 2 <= len(chart.up) <= 7
    assert (0, chart.zero) in chart.up
