"""Par and the coach beside other solvers, on one core: python -m benchmarks.solvers FOLDER [PART].

FOLDER holds data/par/ (decks, their pars and the prototype coach's counts) and reference/par.cpp.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import report
from search import cache, par
from search.coach import Coach
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import Deck, format_cards, parse_deck

STRETCH = 50  # decks between turns, so that a drift in the machine's speed falls on both alike
VEGAS = "draw3-pass3"


def cpu_seconds(work: Callable[[], list]) -> tuple[float, list]:
    started = time.process_time()
    results = work()
    return time.process_time() - started, results


def beside_reference(
    reference: Path, key: str, decks: list[Deck], ours: Callable
) -> tuple[float, float, list]:
    """Our CPU seconds, the reference's by its own clock, and our results."""
    our_seconds, their_seconds, results = 0.0, 0.0, []
    for start in range(0, len(decks), STRETCH):
        stretch = decks[start : start + STRETCH]
        text = "\n".join(map(format_cards, stretch))
        answer = subprocess.run(
            [reference, key], input=text, text=True, capture_output=True, check=True
        )
        their_seconds += (
            sum(float(line.split("\t")[3]) for line in answer.stdout.splitlines()) / 1000
        )
        seconds, found = cpu_seconds(lambda stretch=stretch: [ours(deck) for deck in stretch])
        our_seconds, results = our_seconds + seconds, results + found
    return our_seconds, their_seconds, results


def measure_par(data: Path, reference: Path, decks: list[Deck]) -> bool:
    keys, *rows = (line.split() for line in (data / "par.tsv").read_text().splitlines())
    met = True
    for column, key in enumerate(keys):
        rules = KLONDIKE_RULES[key]
        ours, theirs, found = beside_reference(
            reference, key, decks, lambda deck, rules=rules: par.solve(rules, deck)
        )
        right = sum(
            each.cards == int(row[column]) == rules.score(rules.replay(deck, each.line))
            for each, row, deck in zip(found, rows, decks, strict=True)
        )
        proven = sum(each.proven for each in found)
        print(f"{key}: {right} matched, {proven} proven; {ours:.1f} s against {theirs:.1f} s")
        met &= report("  Par / the reference", [ours / theirs], "x", at_most=2) and right == len(
            decks
        )
    return met


def measure_coach(data: Path, reference: Path, decks: list[Deck]) -> bool:
    rules = KLONDIKE_RULES[VEGAS]
    ours, theirs, counts = beside_reference(
        reference, VEGAS, decks, lambda deck: Coach(rules).play(deck)[0]
    )
    gains = [
        mine - int(other)
        for mine, other in zip(counts, (data / "coach.txt").read_text().split(), strict=True)
    ]
    gain, error = statistics.fmean(gains), statistics.stdev(gains) / len(gains) ** 0.5
    mean, spread = statistics.fmean(counts), statistics.stdev(counts) / len(counts) ** 0.5
    print(f"Coach: {mean:.2f} ± {spread:.2f} cards, {counts.count(52)} wins")
    print(f"Over the prototype: {gain:+.2f} ± {error:.2f}; {ours:.0f} s against {theirs:.1f} s")
    return (
        report("A coached deal / the reference's par", [ours / theirs], "x", at_most=30)
        and gain > -2 * error
    )


def measure_pyksolve(_data: Path, _reference: Path, decks: list[Deck]) -> bool:
    from pyksolve import solver  # noqa: PLC0415 - pip install pyksolve; nothing else needs it

    def wins(deck: Deck) -> bool:
        game = solver.Solitaire()
        game.draw_count = 3
        game.load_solitaire(
            "".join(f"{card.rank:02}{'CDHS'.index(card.suit) + 1}" for card in deck)
        )
        game.reset_game()
        game.solve_fast(max_closed_count=250_000)
        return game.foundation_count == 52

    rules, decks = KLONDIKE_RULES["draw3-unlimited"], decks[:200]
    ours, our_wins = cpu_seconds(lambda: [par.solve(rules, deck).cards == 52 for deck in decks])
    theirs, their_wins = cpu_seconds(lambda: [wins(deck) for deck in decks])
    print(f"{sum(our_wins)} wins in {ours:.1f} s; pyksolve {sum(their_wins)} in {theirs:.1f} s")
    return report("Par / pyksolve", [ours / theirs], "x", at_most=0.2) and sum(our_wins) >= sum(
        their_wins
    )


def main(folder: Path, *parts: str) -> bool:
    data = folder / "data" / "par"
    decks = [parse_deck(line) for line in (data / "decks.txt").read_text().splitlines()]
    measures = {"coach": measure_coach, "par": measure_par, "pyksolve": measure_pyksolve}
    cache.warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        reference = Path(scratch, "par")
        source = folder / "reference" / "par.cpp"
        subprocess.run(
            ["g++", "-O2", "-march=native", "-std=c++17", "-o", reference, source], check=True
        )
        verdicts = [measures[part](data, reference, decks) for part in parts or measures]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]), *sys.argv[2:]) else 1)
