"""The browser's Klondike answers as Python's does, throughout seeded random games."""

import json
import os
import random
import subprocess
from pathlib import Path

import pytest

from solitaire import view
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import PACK, format_cards, parse_deck
from solitaire.moves import parse_move
from tests.support.deals import par_lines
from tests.support.plain_player import plain_move

GAMES = int(os.environ.get("KLONDIKE_GAMES", "200"))
GAMES_A_RUN = 50
MOST_MOVES = 150


def table(rules, position, floor):
    is_won = rules.is_won(position)
    return {
        "cards": rules.score(position),
        "pass": position.pass_number,
        "passes": rules.passes,
        "piles": view.piles(position),
        "card_ids": position.piles,
        "options": [] if is_won else view.options(rules, position, rules.moves(position)),
        "stuck": not is_won and rules.is_stuck(position),
        "certain_win": not is_won and rules.is_certain_win(position),
        "after_sweep": {"cards": rules.score(view.swept(rules, position))},
        "floor": floor,
        "steps": view.steps(rules, position, rules.finish(position) or rules.sweep(position)),
    }


def played(key, deck, choose, every=1):
    """A game, and its table at the end and after every so many moves."""
    rules, log, floor, tables = KLONDIKE_RULES[key], [], 0, {}
    position = rules.replay(deck)
    while rules.moves(position) and (move := choose(rules, position, len(log))):
        if len(log) % every == 0:
            tables[len(log)] = table(rules, position, floor)
        log.append(str(move))
        position = rules.play(position, move)
        floor = len(log) if position.awaited else floor
        position = position.reveal(deck)
    tables[len(log)] = table(rules, position, floor)
    game = {"rules": key, "deck": format_cards(deck), "log": log, "after": list(tables)}
    return game, list(tables.values())


def random_game(seed):
    """Mostly sound play, since moves at random seldom get far."""
    rng = random.Random(seed)

    def choose(rules, position, made):
        if made == MOST_MOVES or rules.is_won(position):
            return None
        is_wild = rng.random() < 0.15
        return rng.choice(rules.moves(position)) if is_wild else plain_move(rules, position)

    return played(rng.choice(list(KLONDIKE_RULES)), rng.sample(PACK, len(PACK)), choose, every=7)


def assert_alike(node, games):
    script = Path(__file__).parent / "support/klondike-games.js"
    asked = json.dumps([game for game, _ in games])
    run = subprocess.run([node, script], input=asked, capture_output=True, text=True, check=True)
    for (game, expected), found in zip(games, json.loads(run.stdout), strict=True):
        assert found == json.loads(json.dumps(expected)), game


@pytest.mark.parametrize("first", range(0, GAMES, GAMES_A_RUN))
def test_random_games(node, first):
    games = [random_game(seed) for seed in range(first, first + GAMES_A_RUN)]
    assert any(each["stuck"] for _, tables in games for each in tables)
    assert_alike(node, games)


def test_a_win(node):
    line = par_lines()[0]
    moves = [*map(parse_move, line.moves), None]
    game = played("draw3-pass3", parse_deck(line.deck), lambda _rules, _position, made: moves[made])
    assert any(each["certain_win"] for each in game[1])
    assert_alike(node, [game])
