"""Deal numbers that the solver has won. Remake the list with: python -m search.winnable."""

import json
from functools import cache
from pathlib import Path

from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import numbered_deck
from solitaire.games.klondike import Klondike

LIST = Path(__file__).with_name("winnable.json")
TRIED = 2048
NODES = 20_000


@cache
def numbers(rules: str) -> list[int]:
    """The list has a bit for each number, written in hexadecimal."""
    bits = int(json.loads(LIST.read_text())[rules], 16)
    return [number for number in range(1, TRIED + 1) if bits >> number & 1]


def _find(rules: Klondike) -> str:
    from search import par  # noqa: PLC0415 - reading the list must not load numba

    decks = {number: numbered_deck(number) for number in range(1, TRIED + 1)}
    budget = par.Budget(nodes=NODES)
    won = [number for number, deck in decks.items() if par.solve(rules, deck, budget).cards == 52]
    return format(sum(1 << number for number in won), "x")


if __name__ == "__main__":
    found = {key: _find(rules) for key, rules in KLONDIKE_RULES.items()}
    LIST.write_text(json.dumps(found, indent=1) + "\n")
