"""How templates write money, counts and times."""

from datetime import datetime, timedelta

from flask import Flask

from ledger.money import format_money


def register(app: Flask) -> None:
    app.add_template_filter(format_money, "money")
    for function in (price, amount, count, cards, day, clock, duration):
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


def day(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def clock(moment: datetime) -> str:
    return f"{moment:%H:%M}"


def duration(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    if hours >= 48:
        return f"{length.days:,} days"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
