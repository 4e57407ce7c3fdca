"""Booking a whole session that was kept on paper."""

import re
from datetime import date
from typing import Required

from ledger import clock
from ledger.terms import Terms
from models import Player, PlaySession, Source
from services.books import bankroll, deals, games, placement, players, sessions, terms, totals
from services.errors import Invalid
from services.owner import Owner
from services.storage.transactions import writing
from solitaire.cards import quoted
from solitaire.game import Game

MAX_COUNTS = 500


class PaperSession(terms.GivenTerms, total=False):
    counts: Required[str]
    day: date
    id: str
    player_id: str
    name: str


def record(owner: Owner, entry: PaperSession) -> tuple[PlaySession, bool]:
    """Book counts such as "7 11 0 52" as one finished session, and say whether it is new."""
    game = games.game_named(entry.get("game"))
    today = clock.localize(None, owner.tz).date()
    if (day := entry.get("day", today)) > today:
        raise Invalid(f"{day} has not come yet.", "day")
    with writing(owner):
        if "id" in entry and (existing := sessions.stored(owner, entry["id"])):
            return existing, False
        player = players.find(owner, entry.get("player_id"))
        its_terms = terms.asked_for(entry, usual_terms(player, game, is_today=day == today))
        scores = read_counts(game, entry["counts"], its_terms.rules)
        played = bankroll.moment_on(player, day, owner.tz)
        asked = {"name": entry.get("name", ""), "new_session": its_terms, "date_only": True}
        session = placement.session_for(player, Source.REAL, game, played, **asked)
        session.id = entry.get("id", session.id)
        for cards, won in scores:
            deal = deals.new_deal(session, None, Source.REAL, played)
            deal.date_only = True
            deal.score(cards, won=won)
            totals.enter(deal)
        return session, True


def usual_terms(player: Player | None, game: Game, *, is_today: bool) -> Terms:
    """The player's usual terms. A newcomer's counts of today follow the others who are playing."""
    others = (
        player and is_today and placement.Nearby(player.account_pk, Source.REAL, game).going_on()
    )
    return terms.for_new_session(player, game, joins=bool(others))


def read_counts(game: Game, text: str, rules: str | None = None) -> list[tuple[int, bool]]:
    """Each count in the text, with whether it was a win.

    Where a count can be either, the player writes w or l after it.
    """
    words = re.findall(r"[^\s,;]+", text)
    if not 1 <= len(words) <= MAX_COUNTS:
        raise Invalid(f"Give 1 to {MAX_COUNTS} counts, such as 7 11 0 52.", "counts")
    scores = []
    for number, word in enumerate(words, 1):
        found = re.fullmatch(r"(-?[0-9]{1,9})([wl]?)", word.lower())
        if not found:
            raise Invalid(f"Deal {number}: {quoted(word)} is not a whole number.", "counts")
        cards, won = int(found[1]), {"w": True, "l": False}.get(found[2])
        how_to_say = f"as {word}w or {word}l"
        try:
            scores.append(games.settle(game, cards, None, won, rules, how_to_say=how_to_say))
        except Invalid as refusal:
            raise Invalid(f"Deal {number}: {refusal.message}", "counts") from refusal
    return scores
