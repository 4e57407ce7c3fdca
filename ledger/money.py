"""Integer cents to and from text."""

import re

MINUS = "\N{MINUS SIGN}"
MAX_BANKROLL_CENTS = 1_000_000_000_00

_DASHES = str.maketrans(dict.fromkeys(MINUS + "\N{EN DASH}\N{EM DASH}", "-"))
_DECORATION = re.compile(r"us\$|usd|[$€£\s]", re.IGNORECASE)
_SIGNED = re.compile(
    r"\((?P<bracketed>[^()+-]+)\)|(?P<lead>[+-]?)(?P<plain>[^()+-]+)|(?P<trailed>[^()+-]+)-"
)
_AMOUNT = re.compile(
    r"(?P<whole>\d{0,13}|[1-9]\d{0,2}(?P<group>[,.'\u2019])\d{3}(?:(?P=group)\d{3}){0,3})"
    r"(?:(?P<point>[.,])(?P<fraction>\d{1,2}|\d\d00+))?",
    re.ASCII,
)


def format_money(cents: int, *, signed: bool = True) -> str:
    """Money for people: whole dollars drop their cents.

    >>> format_money(194_00), format_money(1240_50, signed=False), format_money(0)
    ('+$194', '$1,240.50', '$0')
    """
    sign = MINUS if cents < 0 else "+" if signed and cents > 0 else ""
    dollars, rest = divmod(abs(cents), 100)
    return f"{sign}${dollars:,}" + (f".{rest:02}" if rest else "")


def plain_money(cents: int, point: str = ".") -> str:
    """Money as a number that a spreadsheet can add up.

    >>> plain_money(-17_00), plain_money(-5, ",")
    ('-17.00', '-0,05')
    """
    dollars, rest = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{dollars}{point}{rest:02}"


def parse_money(text: str) -> int:
    """Cents from money as people write it. Three digits after a mark are thousands.

    >>> [parse_money(text) for text in ("-$1,240", "(17.00)", "1.234,5", "+208")]
    [-124000, -1700, 123450, 20800]
    """
    signed = _SIGNED.fullmatch(_DECORATION.sub("", text.translate(_DASHES)))
    digits = signed and (signed["bracketed"] or signed["plain"] or signed["trailed"])
    amount = _AMOUNT.fullmatch(digits) if digits else None
    if not signed or not amount or (amount["group"] and amount["group"] == amount["point"]):
        raise ValueError("is not an amount of money, such as 52 or -17.50")
    dollars = int(re.sub(r"\D", "", amount["whole"]) or 0)
    cents = dollars * 100 + int((amount["fraction"] or "").ljust(2, "0")[:2])
    return cents if signed["plain"] and signed["lead"] != "-" else -cents
