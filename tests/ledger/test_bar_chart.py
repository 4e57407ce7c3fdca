from ledger.chart import Bar, Point, bar_chart, line_chart


def test_bars_grow_both_ways_from_zero():
    assert bar_chart([30, -20]).bars == [Bar(25, 0, 0, 60), Bar(75, 100, 60, 40)]


def test_bars_are_numbered_from_the_first():
    assert [tick.value for tick in bar_chart([1] * 52, first=1).across] == [10, 20, 30, 40, 50]


def test_a_thinned_line_keeps_its_places():
    chart = line_chart([0, 50, 25], places=[0, 900, 1000])
    assert chart.points == [Point(0, 100), Point(90, 0), Point(100, 50)]
