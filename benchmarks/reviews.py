"""Whether reviews are fair to three kinds of player, and what they cost beside coaching."""

import argparse
import sys
import time
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.harness import report
from benchmarks.solvers import VEGAS, mean_and_error, seeded_deck
from search import cache, par, review
from search.coach import Coach
from search.judging import LUCK_PRICE
from services.play.review_findings import NODES, TABLE_BYTES
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import Deck
from solitaire.games.klondike import Klondike
from solitaire.moves import Move
from tests.support.plain_player import drawing_game, plain_game

DECKS = 150
HINTS, PLAIN, DRAWS = "Follows the hints", "Takes every plain move", "Only draws"


class Reviewed(NamedTuple):
    cards: int
    luck_cards: float
    lost_cards: float
    mistakes: int
    seconds: float

    @property
    def without_luck(self) -> float:
        return self.cards - self.luck_cards


def reviewed(rules: Klondike, deck: Deck, moves: Sequence[Move]) -> Reviewed:
    started = time.process_time()
    found = review.review(rules, deck, moves, par.Budget(NODES, TABLE_BYTES)).judgement
    seconds, cards = time.process_time() - started, rules.score(rules.replay(deck, moves))
    luck = found.luck_cards / LUCK_PRICE  # at the coach's strength, as the losses are
    return Reviewed(cards, luck, found.lost_cards, len(found.mistakes), seconds)


def check(name: str, games: list[Reviewed], coached: list[Reviewed], coaching: float) -> bool:
    """`coaching` is the mean time that the coach took to play these decks."""
    luck, luck_error = mean_and_error([game.luck_cards for game in games])
    lost, lost_error = mean_and_error([game.lost_cards for game in games])
    gaps = [best.without_luck - own.without_luck for best, own in zip(coached, games, strict=True)]
    gap, gap_error = mean_and_error(gaps)
    blamed = fmean(game.mistakes > 0 for game in games)
    print(
        f"{name}: {fmean(game.cards for game in games):.2f} cards, "
        f"luck {luck:+.2f} ± {luck_error:.2f}, lost {lost:.2f} ± {lost_error:.2f}, "
        f"behind the coach {gap:.2f} ± {gap_error:.2f}, blamed on {blamed:.0%} of deals"
    )
    ratio = fmean(game.seconds for game in games) / coaching
    verdicts = [
        report("  Luck, in standard errors from 0", [abs(luck) / luck_error], "", at_most=2.5),
        report("  A review / coaching the deal", [ratio], "x", at_most=3),
    ]
    if name == HINTS:
        return report("  Deals blamed, in 15", [15 * blamed], "", at_most=1) and all(verdicts)
    return report(
        "  Lost, off the gap by a share of", [abs(lost / gap - 1)], "", at_most=0.15
    ) and all(verdicts)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=KLONDIKE_RULES, default=VEGAS)
    parser.add_argument("--decks", type=int, default=DECKS)
    asked = parser.parse_args()
    cache.warm_up()
    rules, coaching = KLONDIKE_RULES[asked.rules], 0.0
    games: dict[str, list[Reviewed]] = {HINTS: [], PLAIN: [], DRAWS: []}
    for deck in map(seeded_deck, range(1, asked.decks + 1)):
        started = time.process_time()
        hinted = Coach(rules).play(deck)[1]
        coaching += (time.process_time() - started) / asked.decks
        lines = {HINTS: hinted, PLAIN: plain_game(rules, deck), DRAWS: drawing_game(rules, deck)}
        for name, moves in lines.items():
            games[name].append(reviewed(rules, deck, moves))
    verdicts = [check(name, each, games[HINTS], coaching) for name, each in games.items()]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
