"""Compiling the kernels once, ahead of their use. Importing this does not load numba."""

from contextlib import nullcontext
from functools import cache

from filelock import FileLock

from search import games
from search.kernels.store import folder
from solitaire.catalogue import GAMES, KLONDIKE, KLONDIKE_RULES
from solitaire.decks import numbered_deck


def is_filled() -> bool:
    found = folder()
    return bool(found and (found / "complete").exists())


@cache
def warm_up() -> None:
    """Load every kernel. One process compiles them while the others wait for its files."""
    found = folder()
    with FileLock(found / "lock") if found and not is_filled() else nullcontext():
        from search import coach, par  # noqa: PLC0415 - numba is loaded only where it runs

        rules = KLONDIKE_RULES[KLONDIKE.default_rules]
        par.compile_kernels(rules, numbered_deck(1))
        coach.compile_kernels(rules, numbered_deck(1))
        for game in GAMES.values():
            if games.can_solve(solved := game.rules[game.default_rules]):
                games.solve(solved, solved.replay(numbered_deck(1)), numbered_deck(1), budget=64)
        if found:
            (found / "complete").touch()
