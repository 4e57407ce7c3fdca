"""Train one of the coach's networks: python -m search.training RULES GAMES [--start FILE]."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import trange

from search.coach import network_path
from search.encoding import turns_at_the_deal
from search.kernels import features, learning, network, vectors
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.games.klondike import Klondike

GAMES_A_ROUND = 20_000
FIRST_RATE, LAST_RATE = 0.012, 0.0002
TRACE_DECAY = 0.5
SEARCH = (24, 0.45)  # the breadth and the margin of its plans


def train(
    rules: Klondike, games: int, seed: int = 52, start: vectors.Floats | None = None
) -> vectors.Floats:
    """Train a network on so many games, from random weights or from those of `start`.

    The deals come from the kernel's own generator, so no published deck is among them.
    """
    weights = vectors.aligned(_untrained(seed) if start is None else start)
    student, diary, chance = network.with_scratch(weights), learning.diary(), np.array([seed << 40])
    deals = rules.draw, turns_at_the_deal(rules), min(games, GAMES_A_ROUND)
    rounds = trange(max(games // GAMES_A_ROUND, 1), disable=None)
    for done in rounds:
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done / len(rounds)
        cards = learning.train(student, diary, chance, *deals, rate, TRACE_DECAY, SEARCH)
        rounds.set_postfix(cards=f"{cards:.2f}")
    return weights


def _untrained(seed: int) -> vectors.Floats:
    noise = np.random.default_rng(seed)
    weights = noise.normal(0, 0.02, (network.ROWS, vectors.WIDTH)).astype(np.float32)
    weights[network.LAYER :] *= 6
    # Many of these rows are seldom met, and would keep their noise.
    weights[features.FATE : features.HEIGHT] = weights[features.FAMILY : features.TOTAL] = 0
    return weights


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=KLONDIKE_RULES)
    parser.add_argument("games", type=int)
    parser.add_argument("--start", type=Path, help="another network, to go on from")
    asked = parser.parse_args()
    rules = KLONDIKE_RULES[asked.rules]
    weights = train(rules, asked.games, start=asked.start and np.load(asked.start))
    np.save(network_path(rules), weights.astype(np.float16))


if __name__ == "__main__":
    _main()
