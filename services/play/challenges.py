"""Challenging friends to a finished deal's deck, and comparing the counts."""

from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import func, or_, select
from sqlalchemy.orm import joinedload

from ledger import clock, daily_dates
from models import Challenge, ChallengeEntry, Kind, Player, Playthrough, Review, Status
from models.columns import new_code
from models.database import db
from services.books import players
from services.errors import Code, Conflict, NotFound
from services.owner import Owner
from services.play import daily_decks, dealing, playthroughs
from services.play.kinds.common import Loaded, NewPlaythrough
from services.storage.transactions import writing
from solitaire.catalogue import GAMES

MAX_ENTRIES = 100
RECENT = 10


class Result(NamedTuple):
    name: str
    cards: int
    won: bool
    coached: bool
    is_mine: bool
    was_practice: bool = False
    was_on_device: bool = False


class View(NamedTuple):
    """All that a player may see of a challenge. It never holds the deck."""

    code: str
    challenger: str
    game: str
    rules: str
    daily: date | None  # set if the player's try would be their attempt at that daily deal
    is_mine: bool
    playthrough_id: str | None  # the player's own deal of it
    results: list[Result] | None  # best first; None until the player's own deal is over
    playing: int  # friends who have yet to finish
    par: int | None
    proven: bool


class Wait(NamedTuple):
    day: date  # whose deck it is
    until: datetime | None  # None: until the player has finished that daily deal


def make(owner: Owner, playthrough_id: str, player_id: str | None = None) -> Challenge:
    """Make a finished deal into a challenge, or return the one that it has already.

    A challenge keeps the count that it was made with.
    """
    with writing(owner):
        loaded = playthroughs.find(owner, playthrough_id)
        playthrough = loaded.playthrough
        if made := db.session.scalar(select(Challenge).filter_by(playthrough_pk=playthrough.pk)):
            return made
        if not (playthrough.is_over and playthrough.is_deck_known):
            raise Conflict(
                "Only a finished deal whose whole deck is known can be a challenge.",
                code=Code.DECK_UNKNOWN if playthrough.is_over else Code.DEAL_IN_PLAY,
            )
        deal = playthrough.deal
        challenge = Challenge(
            code=new_code(),
            player=players.find(owner, deal.player_id if deal else player_id),
            playthrough_pk=playthrough.pk,
            made_at=clock.now(),
            game=playthrough.game,
            rules=playthrough.rules,
            deck=playthrough.deck,
            cards=loaded.rules.score(loaded.position),
            won=playthrough.status == Status.WON,
            coached=loaded.is_coached,
            was_practice=playthrough.kind == Kind.PRACTICE,
            was_on_device=playthrough.on_device,
        )
        db.session.add(challenge)
        return challenge


def find(code: str) -> Challenge:
    if challenge := db.session.scalar(select(Challenge).filter_by(code=code)):
        return challenge
    raise NotFound("There is no such challenge. Ask your friend for the link again.", "code")


def accept(owner: Owner, code: str, player_id: str | None = None) -> tuple[Loaded, bool]:
    """Deal the player their one try, and say whether it is new."""
    with writing(owner):
        db.session.execute(select(Challenge.pk).filter_by(code=code).with_for_update())
        challenge, player = find(code), players.find(owner, player_id)
        if entry := _entry_of(challenge, player):
            return playthroughs.load(entry.playthrough), False
        if challenge.player is player:
            raise Conflict("This is your own challenge. Send its link to a friend.")
        taken = (
            select(func.count()).select_from(ChallengeEntry).filter_by(challenge_pk=challenge.pk)
        )
        if db.session.scalars(taken).one() >= MAX_ENTRIES:
            message = f"This challenge is full: at most {MAX_ENTRIES} can take one up."
            raise Conflict(message, code=Code.FULL)
        loaded = _their_try(owner, challenge, player)
        db.session.add(
            ChallengeEntry(challenge_pk=challenge.pk, player=player, playthrough=loaded.playthrough)
        )
        return loaded, True


def view(challenge: Challenge, player: Player | None) -> View:
    """What this player may see of the challenge. With no player, what a stranger may see."""
    entries = _entries(challenge)
    own = next((entry.playthrough for entry in entries if entry.player is player), None)
    is_mine = challenge.player is player
    if is_mine and challenge.playthrough_pk:
        own = db.session.get(Playthrough, challenge.playthrough_pk)  # None if just dropped
    may_see = is_mine or bool(own and own.is_over)
    challenger, *names = players.as_others_see(
        [challenge.player.name, *(each.player.name for each in entries)]
    )
    results = [
        Result(
            challenger,
            *(challenge.cards, challenge.won, challenge.coached, is_mine),
            *(challenge.was_practice, challenge.was_on_device),
        ),
        *(
            _result(entry, name, player)
            for entry, name in zip(entries, names, strict=True)
            if entry.playthrough.is_over
        ),
    ]
    direction = 1 if GAMES[challenge.game].count.fewer_is_better else -1
    results.sort(key=lambda result: (not result.won, direction * result.cards))
    par, proven = _par(challenge, entries) if may_see else (None, False)
    return View(
        challenge.code,
        challenger,
        challenge.game,
        challenge.rules,
        None if may_see else _day_played_as(challenge, player),
        is_mine,
        own.id if own else None,
        results if may_see else None,
        len(entries) + 1 - len(results),
        par,
        proven,
    )


def wait_for(challenge: Challenge, player: Player | None, zone: str) -> Wait | None:
    """What keeps a player in this time zone from a challenge on a daily deck, if anything."""
    day = daily_decks.day_of(challenge.deck)
    if day is None:
        return None
    attempt = daily_decks.attempt_of(player, day) if player else None
    today = clock.localize(None, zone).date()
    is_their_daily = _has_daily_terms(challenge) and (attempt or day == today)
    if is_their_daily or daily_decks.may_see(day, attempt):
        return None
    if attempt or day == today:
        return Wait(day, None)
    opens = daily_dates.begins if day > today else daily_dates.ends_everywhere
    return Wait(day, opens(day, zone))


def recent(player: Player) -> list[Challenge]:
    """The latest challenges that the player made or took up, newest first."""
    taken_up = select(ChallengeEntry.challenge_pk).filter_by(player_pk=player.pk)
    theirs = select(Challenge).where(or_(Challenge.player == player, Challenge.pk.in_(taken_up)))
    return list(db.session.scalars(theirs.order_by(Challenge.pk.desc()).limit(RECENT)).unique())


def code_behind(playthrough: Playthrough) -> str | None:
    """The code of the last challenge that this deal was a try at, if that still exists."""
    answered = select(Challenge.code).join(ChallengeEntry).filter_by(playthrough=playthrough)
    return db.session.scalar(answered.order_by(ChallengeEntry.pk.desc()).limit(1))


def _their_try(owner: Owner, challenge: Challenge, player: Player) -> Loaded:
    """Deal the player's try at a challenge.

    On a daily deck it is their daily attempt, since a separate try would show them the cards.
    """
    new = NewPlaythrough(game=challenge.game, rules=challenge.rules, player_id=player.id)
    if day := daily_decks.day_of(challenge.deck):
        if _has_daily_terms(challenge):
            if attempt := daily_decks.attempt_of(player, day):
                return playthroughs.by_key(attempt.playthrough_pk)
            if day == owner.today:
                return dealing.deal(owner, new, Kind.DAILY)
        daily_decks.require_seen(owner, player, day)
    return dealing.deal(owner, new | {"deck": challenge.deck}, Kind.CHALLENGE)


def _day_played_as(challenge: Challenge, player: Player | None) -> date | None:
    """The day whose deck it is, if the player's try would be their attempt at that day."""
    day = daily_decks.day_of(challenge.deck) if _has_daily_terms(challenge) else None
    has_attempt = player and day and daily_decks.attempt_of(player, day)
    return day if day and (has_attempt or not daily_dates.is_past_everywhere(day)) else None


def _has_daily_terms(challenge: Challenge) -> bool:
    return (challenge.game, challenge.rules) == (daily_decks.TERMS.game, daily_decks.TERMS.rules)


def _entry_of(challenge: Challenge, player: Player) -> ChallengeEntry | None:
    theirs = select(ChallengeEntry).filter_by(challenge_pk=challenge.pk, player=player)
    return db.session.scalar(theirs)


def _entries(challenge: Challenge) -> list[ChallengeEntry]:
    its = select(ChallengeEntry).filter_by(challenge_pk=challenge.pk).order_by(ChallengeEntry.pk)
    return list(db.session.scalars(its.options(joinedload(ChallengeEntry.playthrough))).unique())


def _result(entry: ChallengeEntry, name: str, viewer: Player | None) -> Result:
    loaded = playthroughs.load(entry.playthrough)
    cards, won = loaded.rules.score(loaded.position), entry.playthrough.status == Status.WON
    return Result(name, cards, won, loaded.is_coached, entry.player is viewer)


def _par(challenge: Challenge, entries: list[ChallengeEntry]) -> tuple[int | None, bool]:
    """The deck's par and whether it is proven, from the best of its players' reviews."""
    keys = [challenge.playthrough_pk, *(each.playthrough_pk for each in entries)]
    known = select(Review).where(Review.playthrough_pk.in_(keys), Review.par.is_not(None))
    is_low_best = GAMES[challenge.game].count.fewer_is_better
    best_first = Review.par.asc() if is_low_best else Review.par.desc()
    review = db.session.scalar(known.order_by(best_first).limit(1))
    return (review.par, review.is_par_proven) if review else (None, False)
