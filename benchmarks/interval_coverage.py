"""How often the luck-or-skill interval holds the true average, beside the usual t interval."""

import random
import statistics
from collections import Counter

from ledger.statistics.interval import mean_interval
from tests.support.players import COUNTS_BY_PLAYER

TRIALS = 10_000
T_QUANTILES = {20: 2.093, 100: 1.984, 1000: 1.962}


def coverage(times_seen: dict[int, int], size: int) -> tuple[float, float]:
    chance, counts, weights = random.Random(size), list(times_seen), list(times_seen.values())
    truth = statistics.fmean(counts, weights)
    ours = usual = 0
    for _ in range(TRIALS):
        sample = Counter(chance.choices(counts, weights, k=size))
        low, high = mean_interval(sample, 0, 52)
        ours += low <= truth <= high
        mean = statistics.fmean(sample, sample.values())
        variance = sum(n * (count - mean) ** 2 for count, n in sample.items()) / (size - 1)
        usual += abs(mean - truth) <= T_QUANTILES[size] * (variance / size) ** 0.5
    return ours / TRIALS, usual / TRIALS


if __name__ == "__main__":
    for player, times_seen in COUNTS_BY_PLAYER.items():
        wins = times_seen[52] / sum(times_seen.values())
        for size in T_QUANTILES:
            ours, usual = coverage(times_seen, size)
            print(f"{player} (wins {wins:.1%}), {size} deals: {ours:.1%}; t interval {usual:.1%}")
