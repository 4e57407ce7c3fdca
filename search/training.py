"""Train the coach's network from nothing: python -m search.training RULES GAMES."""

import sys

import numpy as np
from tqdm import trange

from search.coach import network_path
from search.kernels import learning, network
from search.kernels.talon import UNLIMITED
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.games.klondike import Klondike

GAMES_A_ROUND = 20_000
FIRST_RATE, LAST_RATE = 0.008, 0.0004
TRACE_DECAY = 0.6


def train(rules: Klondike, games: int, seed: int = 52) -> network.Floats:
    """The deals come from the kernel's own generator, so no published deck is among them."""
    noise = np.random.default_rng(seed)
    weights = noise.normal(0, 0.02, (network.ROWS, network.WIDTH)).astype(np.float32)
    weights[network.LAYER :] *= 6
    student, diary, chance = network.with_scratch(weights), learning.diary(), np.array([seed])
    turns = _turns(rules)
    rounds = trange(max(games // GAMES_A_ROUND, 1), disable=None)
    for done in rounds:
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * done / len(rounds)
        cards = learning.train(
            student, diary, chance, rules.draw, turns, min(games, GAMES_A_ROUND), rate, TRACE_DECAY
        )
        rounds.set_postfix(cards=f"{cards:.2f}")
    return weights


def mean_cards(rules: Klondike, player: network.Network, games: int) -> float:
    """How the network plays alone, with no looking ahead."""
    return learning.train(
        player, learning.diary(), np.array([1]), rules.draw, _turns(rules), games, 0.0, 0.0
    )


def _turns(rules: Klondike) -> int:
    return UNLIMITED if rules.passes is None else rules.passes - 1


if __name__ == "__main__":
    chosen = KLONDIKE_RULES[sys.argv[1]]
    np.save(network_path(chosen), train(chosen, int(sys.argv[2])).astype(np.float16))
