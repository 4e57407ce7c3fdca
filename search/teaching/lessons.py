"""The lessons, in the order taught, with what each habit was measured to be worth."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from search.teaching.habits import HABITS
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import numbered_deck
from solitaire.moves import parse_move
from solitaire.position import Position

RULES = KLONDIKE_RULES["draw3-pass3"]
FIGURES = Path(__file__).with_name("figures.json")  # by python -m benchmarks.habits --store
PROBLEMS = Path(__file__).with_name("problems.json")  # by python -m search.teaching.finding
STOCK = "stock"
_THE_STOCK = (
    STOCK,
    "Read the next pass",
    "Before you take a waste card in the second pass, think which cards the last pass will show.",
    "Taking a card shifts every later three. This is the one time to leave a card that fits.",
)


class Problem(NamedTuple):
    """A position from a numbered deal, where the tempting move clearly costs."""

    number: int
    log: str
    plan: str  # the moves to make
    tempting: str
    reason: str
    costs: dict[str, float]  # the cards that each other move clearly loses

    @property
    def id(self) -> str:
        return f"{self.number}-{len(self.log.split())}"

    @property
    def position(self) -> Position:
        return RULES.replay(numbered_deck(self.number), map(parse_move, self.log.split()))


class Lesson(NamedTuple):
    key: str
    title: str
    sentence: str
    why: str
    worth_cards: float | None  # a deal. The stock's is no habit, and is not measured
    example: Problem
    problems: list[Problem]


class Figures(NamedTuple):
    decks: int
    average_cards: float
    worth_cards: dict[str, float]


@cache
def figures() -> Figures:
    return Figures(**json.loads(FIGURES.read_text()))


@cache
def by_key() -> dict[str, Lesson]:
    stored, found = json.loads(PROBLEMS.read_text()), {}
    for key, title, sentence, why in (*(habit[:4] for habit in HABITS), _THE_STOCK):
        example, *problems = (Problem(**each) for each in stored[key])
        worth = figures().worth_cards.get(key)
        found[key] = Lesson(key, title, sentence, why, worth, example, problems)
    return found
