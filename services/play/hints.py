"""Giving a hint, and saying whether a deal can still be won."""

import hashlib
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from search import cache as kernels
from search import games
from search.teaching import threes
from search.teaching.threes import Threes
from services.errors import Code, Conflict
from services.owner import Owner
from services.play import playthroughs
from services.play.kinds.common import Loaded, check_nothing_awaited
from services.play.review_findings import has_par
from solitaire import view
from solitaire.catalogue import GAMES
from solitaire.decks import parse_deck
from solitaire.games.klondike import Klondike
from solitaire.moves import Move, parse_move
from solitaire.position import Position
from solitaire.rules import Rules

OUTLOOK_BUDGET = 1 << 19  # positions
PATIENCE_SECONDS = 3  # enough to load compiled kernels, but not to compile them


class Hint(NamedTuple):
    move: Move | None  # None when it is best to stop
    steps: list[view.Step]  # that move, or every draw up to the card that is wanted
    reason: str
    expected_cards: float | None = None  # in Klondike only
    expected_net_cents: int | None = None
    threes: Threes | None = None


@cache
def _warming() -> Future[None]:
    """Start loading the coach's kernels in the background, once in each process."""
    return ThreadPoolExecutor(1).submit(kernels.warm_up)


def is_coach_ready() -> bool:
    """Whether this process has loaded the kernels. It waits a few seconds for them."""
    if not wait([_warming()], PATIENCE_SECONDS).done:
        return False
    _warming().result()
    return True


def hint(owner: Owner, playthrough_id: str, revision: int) -> Hint | None:
    """The coach's move and its reason, or None while the coach is still loading.

    A booked deal that gets a hint is marked as coached. The plan is stored and reused while the
    player follows it, because on a close call a fresh search could contradict the last hint.
    """
    loaded = _asked_about(owner, playthrough_id, revision)
    rules, position, advice = loaded.rules, loaded.position, loaded.playthrough.advice
    if not rules.has_choices:
        raise Conflict("This game has no choices, so it has no hints.", code=Code.NO_COACH)
    if has_par(rules) and not is_coach_ready():
        return None
    is_kept_to = advice is not None and _digest(position) in advice["positions"]
    if advice is None or not is_kept_to:
        advice = _advice(loaded)
    if loaded.must_mark_coached or not is_kept_to:
        with playthroughs.changing(owner, playthroughs.Aim(playthrough_id, revision)) as locked:
            locked.mark_coached()
            locked.playthrough.advice = advice
    plan = [
        parse_move(move) for move in advice["plan"][advice["positions"].index(_digest(position)) :]
    ]
    move, steps = next(iter(plan), None), view.steps(rules, position, games.first_step(plan))
    if not isinstance(rules, Klondike):
        count = GAMES[loaded.playthrough.game].count
        return Hint(move, steps, games.explain(rules, count, position, plan))
    from search import coach, reasons  # noqa: PLC0415 - numba is loaded only where it runs

    cards, stakes = advice["expected_cards"], loaded.stakes
    reason = reasons.explain(rules, position, coach.Choice(cards, plan))
    net_cents = round(cards * stakes.per_card_cents) - stakes.buy_in_cents
    return Hint(
        move,
        steps,
        reason,
        round(cards, 1),
        net_cents,
        threes.behind(rules, position, plan, reason),
    )


def has_outlook(rules: Rules) -> bool:
    """Whether `outlook` is offered: the game needs a solver, and no hidden card to give away."""
    start = rules.start()
    return games.can_solve(rules) and len(start.face_up) == len(start.faces)


def outlook(
    owner: Owner, playthrough_id: str, revision: int
) -> Literal["winnable", "lost", "unknown"] | None:
    """Whether the deal can still be won, or None while the solver loads. It counts as a hint."""
    loaded = _asked_about(owner, playthrough_id, revision)
    if not has_outlook(loaded.rules):
        raise Conflict("That can be told only in a game with no hidden card.", code=Code.NO_COACH)
    if not is_coach_ready():
        return None
    deck = parse_deck(loaded.playthrough.deck)
    found = games.solve(loaded.rules, loaded.position, deck, OUTLOOK_BUDGET)
    if loaded.must_mark_coached:
        with playthroughs.changing(owner, playthroughs.Aim(playthrough_id, revision)) as locked:
            locked.mark_coached()
    return "winnable" if found.won else "lost" if found.proven else "unknown"


def _asked_about(owner: Owner, playthrough_id: str, revision: int) -> Loaded:
    loaded = playthroughs.find(owner, playthrough_id)
    playthroughs.check_revision(loaded.playthrough, revision)
    check_nothing_awaited(loaded.position)
    return loaded


def _advice(loaded: Loaded) -> dict[str, Any]:
    """A plan, with the position that each of its moves is made from."""
    # Only the position goes in: it holds no hidden card.
    rules, position, cards = loaded.rules, loaded.position, None
    if isinstance(rules, Klondike):
        from search.coach import Coach  # noqa: PLC0415 - numba is loaded only where it runs

        cards, plan = Coach(rules).advise(position)
    else:
        plan = games.plan_for(rules, GAMES[loaded.playthrough.game].count, position)
    positions = accumulate(plan[:-1], rules.apply, initial=position)
    return {
        "expected_cards": cards,
        "plan": list(map(str, plan)),
        "positions": list(map(_digest, positions)),
    }


def _digest(position: Position) -> str:
    return hashlib.sha256(position.to_text().encode()).hexdigest()[:12]
