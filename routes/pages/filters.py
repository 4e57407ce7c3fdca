"""How templates write money, counts and times."""

from datetime import date, datetime, timedelta

from flask import Flask

from ledger.money import format_money


def register(app: Flask) -> None:
    app.add_template_filter(format_money, "money")
    for function in (
        price,
        amount,
        count,
        cards,
        counted,
        tenths,
        percent,
        day,
        short_day,
        month,
        clock,
        duration,
    ):
        app.add_template_filter(function)


def price(cents: int) -> str:
    return format_money(cents, signed=False)


def amount(cents: int) -> str:
    """Dollars as they are typed into a field."""
    return price(cents).replace("$", "").replace("\N{MINUS SIGN}", "-")


def count(number: int) -> str:
    return f"{number:,}"


def cards(number: int) -> str:
    return "1 card" if number == 1 else f"{number} cards"


def counted(number: int, plural: str) -> str:
    """For a noun whose plural adds an s."""
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


def tenths(number: float) -> str:
    return f"{number:,.1f}"


def percent(rate: float) -> str:
    """Only never is 0%, and only always is 100%."""
    if 0 < rate < 0.001:
        return "<0.1%"
    if 0.999 < rate < 1:
        return ">99.9%"
    return f"{rate * 100:.1f}".removesuffix(".0") + "%"


def short_day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def day(moment: date) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def month(moment: date) -> str:
    return f"{moment:%b %Y}"


def clock(moment: datetime) -> str:
    return f"{moment:%H:%M}"


def duration(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    if hours >= 48:
        return f"{length.days:,} days"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
