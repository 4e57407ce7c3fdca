"""A 95% interval for the average of a bounded, heavily skewed result.

The usual mean ± t·s/√n fails here: twenty deals often hold no win, and then look far steadier than
the game is. This is the Bayesian bootstrap with half a pretend deal at the worst result and half
at the best, as Jeffreys' interval does for a proportion. The posterior's first three moments are
exact, and its quantiles come from them by the Cornish-Fisher expansion, so nothing is random.
"""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_PRETEND = 0.5


def mean_interval(times_seen: Mapping[int, int], worst: int, best: int) -> tuple[float, float]:
    weights = [*times_seen.items(), (worst, _PRETEND), (best, _PRETEND)]
    size = sum(weight for _, weight in weights)
    mean = sum(value * weight for value, weight in weights) / size
    second, third = (
        sum((value - mean) ** power * weight for value, weight in weights) / size
        for power in (2, 3)
    )
    if not second:
        return mean, mean
    spread = sqrt(second / (size + 1))
    skew = 2 * third / ((size + 1) * (size + 2)) / spread**3
    centre = mean + spread * skew * (_Z**2 - 1) / 6
    return max(centre - _Z * spread, worst), min(centre + _Z * spread, best)
