"""The coach's strength on seeded decks, and how well it forecasts its own count."""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.harness import report
from benchmarks.reference import Reference
from benchmarks.solvers import VEGAS, describe, mean_and_error, seeded_deck
from search import cache, calibration, luck
from search.calibration import Estimate
from search.coach import Coach
from search.stretch import Stretch
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.moves import Move

DECKS = 2000
MID_GAME_UNSEEN = 15


class Forecast(NamedTuple):
    estimate: Estimate
    fair_count: float  # the count that came, less the luck that followed the forecast


class Played(NamedTuple):
    cards: int
    seconds: float
    forecasts: list[Forecast]

    @property
    def without_luck(self) -> float:
        return self.forecasts[0].fair_count if self.forecasts else self.cards


def play(key: str, seed: int) -> Played:
    rules, deck = KLONDIKE_RULES[key], seeded_deck(seed)
    started, coach, position = time.process_time(), Coach(rules), rules.replay(deck)
    line: list[Move] = []
    estimates = {}
    while True:
        stretch = Stretch(rules, position)
        choice, plan = coach.choose(stretch, position)
        if not plan.is_stop:
            estimates[len(line)] = Estimate(plan.cards, stretch.home, stretch.unseen)
        if not choice.plan:
            break
        line += choice.plan
        position = reduce(rules.apply, choice.plan, position).reveal(deck)
    seconds, cards = time.process_time() - started, rules.score(position)
    lucks = luck.through(coach, rules.positions(deck, line), line, luck.QUICK)[1:]
    forecasts = [Forecast(each, cards - sum(lucks[made:])) for made, each in estimates.items()]
    return Played(cards, seconds, forecasts)


def games(key: str, decks: int, kept: Path) -> Iterator[Played]:
    """Yield the games saved in `kept`, then play the remaining decks and save those too."""
    kept.touch()
    lines = kept.read_text().splitlines()[:decks]
    for cards, seconds, forecasts in map(json.loads, lines):
        yield Played(cards, seconds, [Forecast(Estimate(*each), fair) for each, fair in forecasts])
    for seed in range(len(lines) + 1, decks + 1):
        played = play(key, seed)
        with kept.open("a") as file:
            print(json.dumps(played), file=file)
        yield played


def check_strength(key: str, played: list[Played]) -> bool:
    counts = [game.cards for game in played]
    seconds = sum(game.seconds for game in played)
    print(f"The coach at {key}, on {len(counts)} decks: {describe(counts, seconds)}")
    average, error = mean_and_error([game.without_luck for game in played])
    print(f"  With the luck after the deal taken out: {average:.2f} ± {error:.2f} cards")
    return key != VEGAS or fmean(counts) >= 16


def check_forecasts(key: str, played: list[Played]) -> bool:
    """Check the forecasts against the counts that came.

    The stored factors were fitted on these decks, so each half of the decks is also forecast with
    factors fitted on the other half.
    """
    stored = calibration.stored(key)
    print(f"  Factors that fit: {_fit(played)}. Stored: {list(stored.factors)}")
    halves = _fit(played[1::2]), _fit(played[::2])
    held_out = _misses(played, [halves[number % 2] for number in range(len(played))])
    misses = _misses(played, [stored.factors] * len(played))
    for moment, told, miss, error in misses:
        print(f"  {moment}, told {told:5.2f}: came {miss:+.2f} ± {error:.2f}")
    worst, worst_held_out = (max(abs(each[2]) for each in found) for found in (misses, held_out))
    report("  The worst miss by the other half's factors", [worst_held_out], "")
    return report("  The worst miss, in cards", [worst], "", at_most=1)


def _fit(played: list[Played]) -> list[float]:
    return calibration.fit([forecast for game in played for forecast in game.forecasts])


def _misses(
    played: list[Played], factors: Sequence[Sequence[float]]
) -> list[tuple[str, float, float, float]]:
    """For each moment and each fifth of the forecasts: its mean, its miss, and the error."""
    found = []
    for moment, unseen in (("At the deal", 52), ("In mid-game", MID_GAME_UNSEEN)):
        pairs = sorted(
            (calibration.calibrated(own, forecast.estimate), forecast.fair_count)
            for game, own in zip(played, factors, strict=True)
            for forecast in [each for each in game.forecasts if each.estimate.unseen <= unseen][:1]
        )
        for fifth in range(5):
            part = pairs[fifth * len(pairs) // 5 : (fifth + 1) * len(pairs) // 5]
            misses = [came - told for told, came in part]
            found.append((moment, fmean(told for told, _ in part), *mean_and_error(misses)))
    return found


def check_cost(played: list[Played], reference: Reference) -> bool:
    decks = reference.decks()
    ratio = (
        fmean(game.seconds for game in played)
        * len(decks)
        / reference.seconds_for_par(VEGAS, decks)
    )
    return report("  A coached deal / the reference's par", [ratio], "x", at_most=60)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=KLONDIKE_RULES, default=VEGAS)
    parser.add_argument("--decks", type=int, default=DECKS, help="at least 100")
    parser.add_argument("--keep", type=Path, help="a file of results, so that a run can be resumed")
    parser.add_argument("--reference", type=Path, help="a folder: see benchmarks/reference.py")
    asked = parser.parse_args()
    if asked.decks < 100:
        parser.error("the fifths take at least 100 decks")
    cache.warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        played = list(games(asked.rules, asked.decks, asked.keep or Path(scratch, "games")))
        verdicts = [check_strength(asked.rules, played), check_forecasts(asked.rules, played)]
        if asked.reference and asked.rules == VEGAS:
            verdicts.append(check_cost(played, Reference(asked.reference, Path(scratch))))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
