"""Hints during a deal, and the review and retry after it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from typing import NamedTuple

from models import Review
from search import cache as kernels
from services import playthroughs, reviews
from services.errors import Conflict, Invalid
from services.owner import Owner
from services.tables import Table
from solitaire.moves import Move

PATIENCE_SECONDS = 3  # enough to load compiled kernels, but not to compile them


class Hint(NamedTuple):
    move: Move | None  # None when it is best to stop
    reason: str
    expected_cards: float
    expected_net_cents: int


@cache
def _warming() -> Future[None]:
    return ThreadPoolExecutor(1).submit(kernels.warm_up)


def hint(owner: Owner, playthrough_id: str, revision: int) -> Hint | None:
    """None while the coach is warming up. A money deal that gets a hint is marked as coached."""
    table = playthroughs.find(owner, playthrough_id)
    rules = reviews.klondike_rules(table.playthrough)
    playthroughs.check_revision(table.playthrough, revision)
    playthroughs.check_nothing_awaited(table)
    if not wait([_warming()], PATIENCE_SECONDS).done:
        return None
    _warming().result()
    from search import coach, reasons  # noqa: PLC0415 - numba is loaded only where it runs

    # Only the position goes in: it holds no hidden card.
    choice = coach.Coach(rules).advise(table.position)
    deal, stakes = table.playthrough.deal, table.stakes
    if deal and not deal.coached:
        with playthroughs.changing(owner, playthrough_id, revision) as locked:
            if locked.playthrough.deal:
                locked.playthrough.deal.coached = True
    return Hint(
        choice.plan[0] if choice.plan else None,
        reasons.explain(rules, table.position, choice),
        round(choice.expected_cards, 1),
        round(choice.expected_cards * stakes.per_card_cents) - stakes.buy_in_cents,
    )


def review(
    owner: Owner, playthrough_id: str, admit: Callable[[Owner], None]
) -> tuple[Table, Review | None]:
    """The review is None while it is being worked out. `admit` may refuse new work."""
    table = playthroughs.find(owner, playthrough_id)
    reviews.check_reviewable(table.playthrough)
    found = reviews.stored(table.playthrough)
    if found is None:
        admit(owner)
        with playthroughs.changing(
            owner, playthrough_id, table.playthrough.revision, even_if_over=True
        ) as table:
            reviews.owe(table.playthrough)
        reviews.queue(table.playthrough)
    elif found.findings is None and found.owed_since is None:
        raise Conflict("The review of this deal could not be worked out.")
    return table, found if found and found.findings else None


def retry(
    owner: Owner, playthrough_id: str, moves_made: int, new_id: str | None
) -> tuple[Table, bool]:
    """Practice that starts part of the way through a finished deal."""
    old = playthroughs.find(owner, playthrough_id).playthrough
    if not old.is_over or not old.is_deck_known:
        raise Conflict("Only a finished deal whose whole deck is known can be retried.")
    if moves_made > old.moves_made:
        raise Invalid(f"That deal has only {old.moves_made} moves.", "moves_made")
    new = playthroughs.NewPlaythrough(game=old.game, rules=old.rules, deck=old.deck)
    if new_id:
        new["id"] = new_id
    return playthroughs.start(owner, new, old.log.split()[:moves_made])
