"""What the rules cost for one move in each game, dead-end check included, beside another commit."""

import argparse
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import interleave, ratios, report
from search import games
from solitaire.catalogue import GAMES
from solitaire.decks import numbered_deck
from solitaire.game import Game
from tests.support.plain_player import plain_game
from tests.support.server import ROOT

ROUNDS, DEALS = 3, 4
# Run in each checkout. A line stops at any move that those rules do not allow.
TIMING = """
import json, sys, time
from solitaire import view
from solitaire.catalogue import GAMES
from solitaire.decks import numbered_deck
from solitaire.moves import parse_move

game, lines = json.load(sys.stdin)
rules, made, started = GAMES[game].rules[GAMES[game].default_rules], 0, time.process_time()
for number, line in enumerate(lines, 1):
    deck = numbered_deck(number, rules.pack)
    position, moves = rules.replay(deck), None
    for move in map(parse_move, line):
        if moves is not None and move not in moves:
            break
        position, made = rules.reveal(rules.play(position, move), deck), made + 1
        moves = rules.moves(position)
        view.options(rules, position, moves), view.draws(rules, position, moves)
        view.swept(rules, position), rules.is_stuck(position), rules.is_certain_win(position)
print(1000 * (time.process_time() - started) / made)
"""


def line_of(game: Game, number: int) -> list[str]:
    """By the hints or, in Klondike, by every plain move."""
    rules = game.rules[game.default_rules]
    deck = numbered_deck(number, rules.pack)
    if game.key == "klondike":
        return list(map(str, plain_game(rules, deck)))
    position, line = rules.replay(deck), []
    while not rules.is_won(position) and (plan := games.plan_for(rules, game.count, position)):
        line += map(str, plan)
        for move in plan:
            position = rules.reveal(rules.apply(position, move), deck)
    return line


def milliseconds_in(checkout: Path, given: str) -> float:
    command = [sys.executable, "-c", TIMING]
    return float(subprocess.check_output(command, input=given, cwd=checkout, text=True))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    archive = subprocess.check_output(["git", "archive", parser.parse_args().commit], cwd=ROOT)
    verdicts = []
    with tempfile.TemporaryDirectory() as other:
        subprocess.run(["tar", "-x", "-C", other], input=archive, check=True)
        for game in (each for each in GAMES.values() if each.skill):
            deals = range(1, 10 * DEALS if game.key == "klondike" else DEALS + 1)
            given = json.dumps([game.key, [line_of(game, number) for number in deals]])
            times = interleave(
                ROUNDS,
                now=partial(milliseconds_in, ROOT, given),
                then=partial(milliseconds_in, Path(other), given),
            )
            label = f"{game.name}, {min(times['now']):.1f} ms: now / then"
            verdicts.append(report(label, ratios(times["now"], times["then"]), "x", at_most=1.1))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
