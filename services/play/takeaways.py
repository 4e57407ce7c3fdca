"""Reading a stored review for what it teaches."""

from typing import Any

from ledger.money import format_money
from models import Review
from search.teaching import lessons, takeaway
from services.play.kinds.common import Loaded
from solitaire.moves import parse_move

_DOLLAR = 100


def _slip(review: Review) -> int | None:
    slip = (review.findings or {}).get("slip")
    return int(slip["moves_made"]) if slip else None


def was_harmless(review: Review, mistake: dict[str, Any]) -> bool:
    """Whether the best possible could still be reached after it."""
    slip = _slip(review)
    return slip is None or slip > int(mistake["moves_made"])


def of(loaded: Loaded, review: Review) -> str:
    cards = loaded.rules.score(loaded.position)
    counts = takeaway.Counts(cards, review.coach_cards or 0, review.par or 0, review.is_par_proven)
    worst = max(review.mistakes, key=lambda each: each["lost_cards"], default=None)
    if worst is None:
        return takeaway.takeaway(counts, None)
    made, move = worst["moves_made"], worst["move"]
    position = loaded.rewound(made).position
    is_of_a_card = move not in (None, "S-W", "W-S")
    card = position.faces[position.lifted(parse_move(move))] if is_of_a_card else None
    lesson = lessons.by_key().get(worst.get("habit", ""))
    cost = _cost(worst["lost_cards"], loaded.stakes.per_card_cents)
    title, harmless = lesson.title if lesson else None, was_harmless(review, worst)
    fault = takeaway.Fault(made, move, card, cost, title, harmless, _slip(review))
    return takeaway.takeaway(counts, fault)


def _cost(cards: float, per_card_cents: int) -> str:
    if dollars := round(cards * per_card_cents / _DOLLAR):
        return format_money(dollars * _DOLLAR, signed=False)
    return f"{cards:.1f} cards"
