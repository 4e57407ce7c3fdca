"""How often following the hints wins each game. With --store, the rules pages get the figures."""

import argparse
import json
import sys
import time

from benchmarks.harness import report
from search import cache, games
from search.games._rates import RATES
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.decks import numbered_deck
from solitaire.game import Game
from solitaire.rules import Rules

DEALS = 200
TARGETS = {("freecell", "standard"): 99, ("spider", "1-suit"): 70}  # of 100


def follow(game: Game, rules: Rules, number: int) -> tuple[bool, int]:
    """Whether it was won, and how many plans it took."""
    deck = numbered_deck(number, rules.pack)
    position, plans = rules.replay(deck), 0
    while not rules.is_won(position) and (plan := games.plan_for(rules, game.count, position)):
        plans += 1
        for move in plan:
            position = rules.reveal(rules.apply(position, move), deck)
    return rules.is_won(position), plans


def main() -> bool:
    hinted = [game for game in GAMES.values() if game.skill and game is not KLONDIKE]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=[game.key for game in hinted])
    parser.add_argument("--deals", type=int, default=DEALS, help="numbered from 1")
    parser.add_argument("--store", action="store_true")
    asked, verdicts = parser.parse_args(), []
    cache.warm_up()
    for game in (each for each in hinted if each.key in (asked.game or [each.key])):
        for key, rules in game.rules.items():
            started = time.process_time()
            results = [follow(game, rules, number) for number in range(1, asked.deals + 1)]
            wins, plans = map(sum, zip(*results, strict=True))
            each_ms = 1000 * (time.process_time() - started) / plans
            print(f"{game.name}, {key}: won {wins} of {asked.deals}, {each_ms:.0f} ms a plan")
            if least := TARGETS.get((game.key, key)):
                lost = 100 - 100 * wins / asked.deals
                verdicts.append(report("  Lost, in 100", [lost], "", at_most=100 - least))
            if asked.store:
                rates = json.loads(RATES.read_text()) | {f"{game.key} {key}": [wins, asked.deals]}
                lines = [f'  "{name}": {figures}' for name, figures in sorted(rates.items())]
                RATES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
