"""How much steadier an ordinary player's count is with its luck taken out."""

import argparse
import sys
from statistics import stdev

from benchmarks.harness import report
from benchmarks.solvers import mean_and_error, seeded_deck
from search import cache, luck
from search.coach import Coach
from search.judging import LUCK_PRICE
from search.teaching import player
from search.teaching.lessons import RULES
from solitaire.decks import Deck
from solitaire.moves import Move
from tests.support.plain_player import plain_game

FIRST_SEED, DECKS = 2_000_001, 200


def count_and_luck(deck: Deck, moves: list[Move]) -> tuple[int, float]:
    positions = RULES.positions(deck, moves)
    lucks = luck.through(Coach(RULES), positions, moves)
    return RULES.score(positions[-1]), LUCK_PRICE * sum(lucks)


def check(name: str, games: list[tuple[int, float]]) -> bool:
    spread, left = stdev(cards for cards, _ in games), stdev(cards - by for cards, by in games)
    mean, error = mean_and_error([by for _, by in games])
    print(f"{name}: spread {spread:.1f}, without luck {left:.1f}, luck {mean:+.2f} ± {error:.2f}")
    is_steadier = report("  Spread without luck / with", [left / spread], "x", at_most=0.75)
    is_fair = report("  Luck, in standard errors from 0", [abs(mean) / error], "", at_most=2.5)
    return is_steadier and is_fair


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=DECKS)
    decks = list(map(seeded_deck, range(FIRST_SEED, FIRST_SEED + parser.parse_args().decks)))
    cache.warm_up()
    plain = check("Plain moves", [count_and_luck(d, plain_game(RULES, d)) for d in decks])
    card = check("The card", [count_and_luck(d, player.play(RULES, d)[1]) for d in decks])
    return plain and card


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
