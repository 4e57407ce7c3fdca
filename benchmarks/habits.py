"""What the strategy card averages, and what each habit is worth when it is left out."""

import argparse
import json
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor

from benchmarks.solvers import mean_and_error, seeded_deck
from search.teaching import player
from search.teaching.habits import HABITS
from search.teaching.lessons import FIGURES, RULES, Figures

# The habits were chosen on other shuffles.
FIRST_SEED, DECKS = 1_000_001, 20_000
LEAST_CARDS = 10


def counts(seed: int) -> list[int]:
    """The card's count, and then the count without each habit, from where that first differs."""
    deck = seeded_deck(seed)
    turns = list(player.turns(RULES, RULES.replay(deck), deck))
    found = [RULES.score(turns[-1].position)]
    for habit in HABITS:
        its_own = (turn for turn in turns if turn.habit is habit)
        partings = (t for t in its_own if player.choose(RULES, t.position, habit).moves != t.moves)
        parting = next(partings, turns[-1])
        [end] = deque(player.turns(RULES, parting.position, deck, habit), maxlen=1)
        found.append(RULES.score(end.position))
    return found


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=DECKS)
    parser.add_argument("--store", action="store_true", help="as the figures that the pages show")
    asked = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(counts, range(FIRST_SEED, FIRST_SEED + asked.decks), chunksize=100))
    average, error = mean_and_error([row[0] for row in rows])
    wins = sum(row[0] == len(RULES.pack) for row in rows) / len(rows)
    print(f"The card: {average:.2f} ± {error:.2f} cards, and {wins:.1%} won")
    worth = {}
    for at, habit in enumerate(HABITS, 1):
        cards, error = mean_and_error([row[0] - row[at] for row in rows])
        worth[habit.key] = round(cards, 2)
        print(f"  {habit.title}: {cards:.2f} ± {error:.2f}")
    if asked.store:
        figures = Figures(asked.decks, round(average, 2), worth)
        FIGURES.write_text(json.dumps(figures._asdict(), indent=1) + "\n")
    return average >= LEAST_CARDS


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
