"""How templates write money, counts and times."""

import re
from datetime import date, datetime, timedelta

from babel.numbers import format_compact_decimal
from flask import Flask, url_for

import ledger.clock
from ledger.money import format_money
from ledger.stakes import NO_MONEY, Stakes
from ledger.totals import Totals
from models import Deal, Player, PlaySession
from services.books.players import GUEST_NAME
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.game import Game


def register(app: Flask) -> None:
    app.add_template_filter(format_money, "money")
    app.add_template_test(staked)
    app.add_template_test(unnamed)
    app.add_template_global(pad_url)
    app.add_template_global(game_names)
    for function in (
        price,
        brief,
        amount,
        count,
        game_of,
        help_mark,
        ending,
        counted,
        ordinal,
        standing_among,
        whose,
        tenths,
        from_tenths,
        percent,
        day,
        short_day,
        day_and_month,
        month,
        clock,
        seconds_away,
        duration,
        stopwatch,
    ):
        app.add_template_filter(function)


def help_mark(game_key: str) -> str:
    """What a deal that took a hint is called. Only Klondike has a coach."""
    return "coached" if game_key == KLONDIKE.key else "helped"


def pad_url(game: Game) -> str:
    return url_for("pad.show", game=None if game is KLONDIKE else game.key)


def game_names() -> dict[str, str]:
    return {key: game.name for key, game in GAMES.items()}


def game_of(entry: Deal | PlaySession) -> Game:
    return GAMES[entry.game]


def staked(played: Stakes | Totals | PlaySession) -> bool:
    """Whether there is any money to show."""
    if isinstance(played, Stakes):
        return played != NO_MONEY
    if isinstance(played, Totals):
        return bool(played.buy_in_cents or played.payout_cents)
    return staked(played.stakes) or staked(played.totals)


def price(cents: int) -> str:
    return format_money(cents, signed=False)


def brief(cents: int) -> str:
    """Whole dollars with their sign, in the four characters that a calendar's day has room for.

    >>> [brief(cents) for cents in (58_49, 1240_00, 31_000_00)]
    ['+58', '+1k', '+31k']
    """
    dollars = round(abs(cents) / 100)
    sign = "+" if cents > 0 else "\N{MINUS SIGN}" if cents else ""
    return sign + format_compact_decimal(dollars, locale="en").replace("K", "k")


def amount(cents: int) -> str:
    """Dollars as they are typed into a field."""
    return price(cents).replace("$", "").replace(",", "").replace("\N{MINUS SIGN}", "-")


def count(number: int) -> str:
    return f"{number:,}".replace("-", "\N{MINUS SIGN}")


def ending(deal: Deal) -> str:
    """A deal's count, in its game's unit."""
    return counted(deal.cards, game_of(deal).count.unit)


def counted(number: int, plural: str) -> str:
    """For a noun whose plural adds an s, alone or in a phrase such as "cards left"."""
    words = re.sub(r"s\b", "", plural, count=1) if abs(number) == 1 else plural
    return f"{count(number)} {words}"


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def standing_among(rank: tuple[int, int]) -> str:
    """
    >>> [standing_among((place, 212)) for place in (1, 3, 41, 212)]
    ['best of 212', 'third best of 212', '41st best of 212', 'worst of 212']
    """
    place, among = rank
    words = {2: "second best", 3: "third best", among: "worst", 1: "best"}
    return f"{words.get(place, f'{ordinal(place)} best')} of {count(among)}"


def unnamed(player: Player) -> bool:
    return player.name == GUEST_NAME


def whose(player: Player, yours: str = "your") -> str:
    """The player as an owner. One who never chose a name is the reader."""
    return yours if unnamed(player) else f"{player.name}’s"


def from_tenths(number: int) -> str:
    return f"{number / 10:g}"


def tenths(number: float) -> str:
    return f"{number:,.1f}".replace("-", "\N{MINUS SIGN}")


def percent(rate: float) -> str:
    """Only never is 0%, and only always is 100%."""
    if 0 < rate < 0.001:
        return "<0.1%"
    if 0.999 < rate < 1:
        return ">99.9%"
    return f"{rate * 100:.1f}".removesuffix(".0") + "%"


def short_day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def day_and_month(moment: date) -> str:
    return f"{moment.day} {moment:%b}"


def day(moment: date) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def month(moment: date) -> str:
    return f"{moment:%b %Y}"


def clock(moment: datetime) -> str:
    return f"{moment:%H:%M}"


def seconds_away(moment: datetime) -> int:
    return (moment - ledger.clock.now()) // timedelta(seconds=1)


def duration(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    if hours >= 48:
        return f"{length.days:,} days"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def stopwatch(seconds: int) -> str:
    """
    >>> stopwatch(65), stopwatch(3605)
    ('1:05', '1:00:05')
    """
    minutes = seconds // 60
    return (
        f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    ) + f":{seconds % 60:02}"
