"""Asking for a finished deal's review, and working it out in the job worker."""

from datetime import timedelta
from typing import Any

from sqlalchemy import func, select, update

from ledger import clock
from models import Playthrough, Review
from models.database import db
from search import cache
from services import jobs
from services.errors import Conflict
from services.owner import Owner
from services.transactions import writing
from solitaire.catalogue import KLONDIKE, KLONDIKE_RULES
from solitaire.decks import parse_deck
from solitaire.games.klondike import Klondike
from solitaire.moves import parse_move

# For each search of a review: a few seconds of one core, and a table that a small server can hold.
NODES, TABLE_BYTES = 8_000_000, 256 * 2**20
PRESUMED_LOST = timedelta(minutes=1)
MAX_ATTEMPTS = 5
MAX_UNASKED = 20


def klondike_rules(playthrough: Playthrough) -> Klondike:
    if playthrough.game != KLONDIKE.key:
        raise Conflict("Par and the coach are for Klondike only.")
    return KLONDIKE_RULES[playthrough.rules]


def check_reviewable(playthrough: Playthrough) -> None:
    klondike_rules(playthrough)
    if not playthrough.is_over:
        raise Conflict("Nothing about par is shown before the deal is over.")
    if not playthrough.is_deck_known:
        raise Conflict("Par needs the whole deck. Turn over the remaining cards and enter them.")


def stored(playthrough: Playthrough) -> Review | None:
    review = db.session.get(Review, playthrough.pk)
    return review if review and review.revision == playthrough.revision else None


def has_room(owner: Owner) -> bool:
    """Reviews that nobody asked for are outside the rate limit, so their backlog is bounded."""
    owed = (
        select(func.count())
        .select_from(Review)
        .join(Playthrough)
        .where(Review.owed_since.is_not(None))
    )
    return (db.session.scalar(owed.where(Playthrough.account_pk == owner.pk)) or 0) < MAX_UNASKED


def owe(playthrough: Playthrough) -> None:
    """Within the caller's transaction. Afterwards, call `queue`."""
    nothing_yet = {"par": None, "coach_cards": None, "findings": None, "attempts": 0}
    db.session.merge(
        Review(
            playthrough_pk=playthrough.pk,
            revision=playthrough.revision,
            owed_since=clock.now(),
            **nothing_yet,
        )
    )


def queue(playthrough: Playthrough) -> None:
    jobs.enqueue(work_out, playthrough.pk, urgent=True)


def queue_lost(older_than: timedelta = PRESUMED_LOST) -> None:
    lost = Review.owed_since <= clock.now() - older_than
    if not db.session.scalar(select(Review.playthrough_pk).where(lost).limit(1)):
        return
    with writing():
        claim = (
            update(Review)
            .where(lost)
            .values(owed_since=clock.now())
            .returning(Review.playthrough_pk)
        )
        keys = db.session.scalars(claim).all()
    for key in keys:
        jobs.enqueue(work_out, key)


def work_out(playthrough_pk: int) -> None:
    """The job. Doing it twice is harmless."""
    with writing():
        playthrough = db.session.get(Playthrough, playthrough_pk)
        review = stored(playthrough) if playthrough else None
        if playthrough is None or review is None or review.owed_since is None:
            db.session.execute(
                update(Review).filter_by(playthrough_pk=playthrough_pk).values(owed_since=None)
            )
            return
        review.attempts += 1
        # A deal that kills its worker must not do so for ever.
        review.owed_since = clock.now() if review.attempts <= MAX_ATTEMPTS else None
    if review.owed_since:
        results = _examine(playthrough)
        with writing():
            same = update(Review).filter_by(playthrough_pk=playthrough_pk, revision=review.revision)
            db.session.execute(same.values(owed_since=None, **results))


def _examine(playthrough: Playthrough) -> dict[str, Any]:
    cache.warm_up()
    from search import par, review  # noqa: PLC0415 - numba is loaded only where it runs

    moves = [parse_move(move) for move in playthrough.log.split()]
    budget = par.Budget(NODES, TABLE_BYTES)
    best, coach_cards, slip = review.review(
        klondike_rules(playthrough), parse_deck(playthrough.deck), moves, budget
    )
    findings = {
        "proven": best.proven,
        "line": list(map(str, best.line)),
        "slip": slip
        and slip._asdict()
        | {
            "move": slip.move and str(slip.move),
            "coach_move": slip.coach_move and str(slip.coach_move),
            "line": list(map(str, slip.line)),
        },
    }
    return {"par": best.cards, "coach_cards": coach_cards, "findings": findings}
