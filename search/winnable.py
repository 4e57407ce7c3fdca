"""Deal numbers that the solver has won. Remake the list with: python -m search.winnable."""

import json
from functools import cache
from pathlib import Path

from search import games
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.decks import numbered_deck
from solitaire.games.klondike import Klondike
from solitaire.rules import Rules

LIST = Path(__file__).with_name("winnable.json")
TRIED = 2048
NODES = 20_000


def is_listed(rules: str, game: str = KLONDIKE.key) -> bool:
    return _key(rules, game) in _lists()


@cache
def numbers(rules: str, game: str = KLONDIKE.key) -> list[int]:
    """The winnable deal numbers of a rule set. They are stored as a bit set, in hexadecimal."""
    bits = int(_lists()[_key(rules, game)], 16)
    return [number for number in range(1, TRIED + 1) if bits >> number & 1]


@cache
def _lists() -> dict[str, str]:
    lists: dict[str, str] = json.loads(LIST.read_text())
    return lists


def _key(rules: str, game: str) -> str:
    return rules if game == KLONDIKE.key else f"{game} {rules}"


def _is_won(rules: Rules, number: int) -> bool:
    from search import par  # noqa: PLC0415 - reading the list must not load numba

    deck = numbered_deck(number)
    if isinstance(rules, Klondike):
        return par.solve(rules, deck, par.Budget(nodes=NODES)).cards == len(deck)
    return games.solve(rules, rules.replay(deck), deck, 2 * NODES).won


def _find(rules: Rules) -> str:
    return format(sum(1 << number for number in range(1, TRIED + 1) if _is_won(rules, number)), "x")


if __name__ == "__main__":
    found = {
        _key(key, game.key): _find(rules)
        for game in GAMES.values()
        for key, rules in game.rules.items()
        if game is KLONDIKE or games.can_solve(rules)
    }
    LIST.write_text(json.dumps(found, indent=1) + "\n")
