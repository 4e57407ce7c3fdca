"""Asking for a finished deal's review, and working it out in the job worker."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import delete, func, select, update

from ledger import clock
from models import Playthrough, Review
from models.database import db
from services.errors import Code, Conflict
from services.owner import Owner
from services.play import playthroughs, review_findings, rule_versions
from services.play.kinds.common import Loaded
from services.storage import jobs
from services.storage.transactions import writing
from solitaire.catalogue import GAMES, KLONDIKE

PRESUMED_LOST = timedelta(minutes=1)
MAX_ATTEMPTS = 5
MAX_UNASKED = 20
JOB = "services.reviews.work_out"  # stored queues hold jobs under this name


def review(
    owner: Owner, playthrough_id: str, admit: Callable[[Owner], None]
) -> tuple[Loaded, Review]:
    """The playthrough and its review, which is incomplete until its job has run.

    The first request for a missing or incomplete review queues that job. `admit` runs just before,
    to apply the rate limit.
    """
    loaded = playthroughs.find(owner, playthrough_id)
    _check_reviewable(loaded.playthrough)
    found = _stored(loaded.playthrough)
    if found is None or _is_left_unfinished(found):
        admit(owner)
        aim = playthroughs.Aim(playthrough_id, loaded.playthrough.revision)
        with playthroughs.changing(owner, aim, even_if_over=True) as loaded:
            found = _owe(loaded.playthrough)
        queue(loaded.playthrough)
    elif found.findings is None and found.owed_since is None:
        message = "The review of this deal could not be worked out."
        raise Conflict(message, code=Code.REVIEW_FAILED)
    return loaded, found


def owe_unasked(owner: Owner, loaded: Loaded) -> bool:
    """Record that a deal just finished is owed a review, if its kind gets one without asking.

    It runs within the caller's transaction. If it returns true, call `queue` after the commit.
    """
    is_wanted = loaded.is_reviewed_unasked and loaded.playthrough.game == KLONDIKE.key
    # These reviews are outside the rate limit, so an account's backlog is bounded instead.
    if not is_wanted or _count_owed(owner) >= MAX_UNASKED:
        return False
    _owe(loaded.playthrough)
    return True


def queue(playthrough: Playthrough) -> None:
    jobs.enqueue(JOB, playthrough.pk, urgent=True)


def queue_lost(older_than: timedelta = PRESUMED_LOST) -> None:
    """Queue again each review that has been owed for so long that its job must have been lost."""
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
        jobs.enqueue(JOB, key)


def work_out(playthrough_pk: int) -> None:
    """Run the review job: store par as soon as it is found, then the rest. It is safe to repeat."""
    with writing():
        playthrough = db.session.get(Playthrough, playthrough_pk)
        review = _stored(playthrough) if playthrough else None
        if playthrough is None or review is None or review.owed_since is None:
            db.session.execute(
                update(Review).filter_by(playthrough_pk=playthrough_pk).values(owed_since=None)
            )
            return
        review.attempts += 1
        # A deal that kills its worker must not do so for ever.
        review.owed_since = clock.now() if review.attempts <= MAX_ATTEMPTS else None
    if review.owed_since:
        same = update(Review).filter_by(playthrough_pk=playthrough_pk, revision=review.revision)
        for results in review_findings.in_stages(playthrough, review):
            with writing():
                db.session.execute(same.values(**results))


def _check_reviewable(playthrough: Playthrough) -> None:
    if not review_findings.has_par(rule_versions.rules_of(playthrough)):
        message = f"{GAMES[playthrough.game].name} has no solver, so it has no par."
        raise Conflict(message, code=Code.NO_COACH)
    check_replayable(playthrough)


def check_replayable(playthrough: Playthrough) -> None:
    if not playthrough.is_over:
        message = "Nothing about par or the deck is shown before the deal is over."
        raise Conflict(message, code=Code.DEAL_IN_PLAY)
    if not playthrough.is_deck_known:
        message = "Par needs the whole deck. Turn over the remaining cards and enter them."
        raise Conflict(message, code=Code.DECK_UNKNOWN)


def _stored(playthrough: Playthrough) -> Review | None:
    """The playthrough's review, finished or owed, unless it is of an earlier revision."""
    review = db.session.get(Review, playthrough.pk)
    return review if review and review.revision == playthrough.revision else None


def _count_owed(owner: Owner) -> int:
    owed = select(func.count()).select_from(Review).where(Review.owed_since.is_not(None))
    return db.session.scalar(owed.join(Playthrough).filter_by(account_pk=owner.pk)) or 0


def _is_left_unfinished(review: Review) -> bool:
    """Whether the review is incomplete, with no job owed and attempts still left."""
    is_in_hand = review.is_complete or review.owed_since is not None
    return not is_in_hand and review.attempts <= MAX_ATTEMPTS


def _owe(playthrough: Playthrough) -> Review:
    """Record that a review is owed, keeping whatever is stored for this revision."""
    review = _stored(playthrough)
    if review is None:
        db.session.execute(delete(Review).filter_by(playthrough_pk=playthrough.pk))
        review = Review(playthrough_pk=playthrough.pk, revision=playthrough.revision)
        db.session.add(review)
    if not review.is_complete:
        review.owed_since, review.attempts = clock.now(), 0
    return review
