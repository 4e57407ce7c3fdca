import random
import statistics
from collections import Counter

import pytest

from ledger.statistics.interval import mean_interval
from tests.support.players import COUNTS_BY_PLAYER


@pytest.mark.parametrize("player", COUNTS_BY_PLAYER)
@pytest.mark.parametrize("size", [20, 100, 1000])
def test_the_interval_holds_the_true_average_about_95_times_in_100(player, size):
    counts, weights = zip(*COUNTS_BY_PLAYER[player].items(), strict=True)
    chance, truth = random.Random(size), statistics.fmean(counts, weights)
    samples = (Counter(chance.choices(counts, weights, k=size)) for _ in range(1000))
    held = sum(
        low <= truth <= high for low, high in (mean_interval(each, 0, 52) for each in samples)
    )
    assert 930 <= held <= 995
