"""Booking a whole evening that was kept on paper."""

import re
from datetime import date, datetime, time
from typing import Required, TypedDict

from ledger import clock
from models import PlaySession, Source
from services import books, deals, games, players, sessions
from services.errors import Invalid
from services.owner import Owner
from services.transactions import writing
from solitaire.cards import quoted
from solitaire.catalogue import Game

MAX_COUNTS = 500


class Evening(TypedDict, total=False):
    counts: Required[str]
    day: date
    id: str
    player_id: str
    name: str
    game: str


def record(owner: Owner, evening: Evening) -> tuple[PlaySession, bool]:
    """Book counts such as "7 11 0 52" as one finished session, and say whether it is new."""
    game = games.game_named(evening.get("game"))
    now = clock.localize(None, owner.tz)
    # Paper has no times. Noon stays on its day in any zone, and never lies in the future.
    noon = clock.localize(datetime.combine(evening.get("day", now.date()), time(12)), owner.tz)
    if noon.date() > now.date():
        raise Invalid(f"{noon.date()} has not come yet.", "day")
    played = min(noon, now)
    with writing(owner):
        if "id" in evening and (existing := sessions.stored(owner, evening["id"])):
            return existing, False
        player = players.find(owner, evening.get("player_id"))
        rules, stakes = sessions.terms_after(sessions.latest(player, Source.REAL, game), game)
        scores = read_counts(game, evening["counts"], rules)
        session = sessions.add(player, Source.REAL, game, rules, stakes, played)
        session.id, session.name = evening.get("id", session.id), evening.get("name", "")
        session.ended_at, session.date_only = played, True
        for cards, won in scores:
            deal = deals.new_deal(session, None, Source.REAL, played)
            deal.date_only = True
            deal.score(cards, won=won)
            books.enter(deal)
        return session, True


def read_counts(game: Game, text: str, rules: str | None = None) -> list[tuple[int, bool]]:
    """Where a count leaves it open, w or l after it says won or lost."""
    words = re.findall(r"[^\s,;]+", text)
    if not 1 <= len(words) <= MAX_COUNTS:
        raise Invalid(f"Give 1 to {MAX_COUNTS} counts, such as 7 11 0 52.", "counts")
    scores = []
    for number, word in enumerate(words, 1):
        found = re.fullmatch(r"(-?[0-9]{1,9})([wl]?)", word.lower())
        if not found:
            raise Invalid(f"Deal {number}: {quoted(word)} is not a whole number.", "counts")
        try:
            scores.append(
                games.settle(
                    game, int(found[1]), None, {"w": True, "l": False}.get(found[2]), rules
                )
            )
        except Invalid as refusal:
            cause = refusal.message.replace("with won", f"as {word}w or {word}l")
            raise Invalid(f"Deal {number}: {cause}", "counts") from refusal
    return scores
