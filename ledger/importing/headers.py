"""Finding a sheet's header, and the role that each of its cells names."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from ledger.export import Play
from ledger.importing.cells import dates, words
from ledger.importing.cells.figures import figure_in
from ledger.importing.cells.words import remembered

Row = tuple[int, list[str]]  # numbered from 1, as a spreadsheet shows it

NO_HEADER: Row = (0, [])
UNCLEAR = "result"  # such as Score, which may be the count or the money
COUNTING = ("cards", "net", "payout")
# In someone's own sheet, "Opening" could be anything.
ONLY_IN_EXPORTS = (
    *("sitting_id", "opening", "fresh_starts", "moved_in", "session_ended_at"),
    *Play._fields,
)
_NAMED_AS_IN_EXPORTS = (
    *("played_at", "win_payout", "coached", "source", "game", "deal_id", "session_id"),
    *ONLY_IN_EXPORTS,
)
NAMES = words.HEADERS | {role: [role.replace("_", " ")] for role in _NAMED_AS_IN_EXPORTS}
NAMES |= {"deals": words.LISTS["games"], UNCLEAR: NAMES[UNCLEAR] + words.LISTS["money"]}

_CLAIMS = {
    name.replace(" ", ""): (role, rank)
    for role, names in NAMES.items()
    for rank, name in enumerate(names)
}
# In brackets, only what leaves the meaning alone: "Cards (left)" and "Time (min)" are other things.
_ASIDE = r"[\W\d]*|(?:in )?(?:usd|eur|gbp|dollars)|home|up|out of 52|[dmyhs/.: -]+|y/n|yes/no|24h"
_UNITS = re.compile(rf"[(\[](?:{_ASIDE})[)\]]|\b(?:in )?(?:usd|eur|gbp)\b|\bthe\b|#(?: of)?")
_LONGEST_UNIT = 3  # words, as in Cards on foundations


@remembered
def claim(header: str) -> tuple[str, int]:
    """The role that it names, if any, and its rank among that role's names."""
    if header in ("$", "€", "£", "+/-"):
        return UNCLEAR, 0
    header = unicodedata.normalize("NFKD", re.sub(r"\$\s*/", "per ", header)).casefold()
    plain = words.plain(_UNITS.sub(" ", header))
    if found := _CLAIMS.get(plain.replace(" ", "")):
        return found
    role, _ = _CLAIMS.get(words.pattern("filler").sub("", plain).replace(" ", ""), ("", 0))
    if role in ("cards", "deals"):
        return role, len(_CLAIMS)
    signs = [words.sign_of(word) for word in plain.split()]
    return UNCLEAR if signs in ([1, -1], [-1, 1]) else "", 0  # "Gewinn/Verlust"


def role_named(header: str) -> str:
    return claim(header)[0]


def sign_named(header: str) -> int | None:
    """1 for a header such as Won or Money in, and -1 for one such as Lost."""
    said = words.plain(header).split()
    word = " ".join(said if len(said) < 2 else [w for w in said if not words.is_only(w, "money")])
    flow = words.is_only(word, "money_in") - words.is_only(word, "money_out")
    return flow or words.sign_of(word or header)


@remembered
def name_and_unit(header: str) -> tuple[str, str]:
    """Of a header such as "Ann's cards": the name, and the role beside it or nothing."""
    said = header.split()
    for at in range(max(len(said) - _LONGEST_UNIT, 1), len(said)):
        unit = " ".join(said[at:]).strip("()")
        if (role := role_named(unit)) in (*COUNTING, UNCLEAR):
            if role == UNCLEAR:
                role = "net" if words.names_money(unit) else ""
            return re.sub("['’]s$", "", " ".join(said[:at])), role
    if len(said) == 2 and role_named(said[0]) in COUNTING and said[1].istitle():
        return said[1], role_named(said[0])
    return header, ""


def known_among(cells: Sequence[str]) -> int:
    """How many different roles these cells would name, as a header."""
    return len({*map(role_named, cells)} - {"", *ONLY_IN_EXPORTS})


def names_a_date(cells: Sequence[str]) -> bool:
    return any(role_named(cell) in ("date", "played_at") for cell in cells)


def is_dated(cells: Sequence[str]) -> bool:
    """Whether the row has a date, and a number beside it."""
    with_digits = [cell for cell in cells[:12] if re.search(r"\d", cell)]
    return len(with_digits) > 1 and any(map(dates.is_date, with_digits))


def find(early: Sequence[Row]) -> Row:
    """The row that heads the deals. A word among the deals is no header, and nor is a title."""
    start = next((number for number, cells in early if is_dated(cells)), None)
    above = [row for row in reversed(early) if start is None or row[0] < start]
    named = [row for row in early if known_among(row[1]) > 1 and names_a_date(row[1])]
    found = [
        *sorted(named, key=lambda row: -known_among(row[1])),
        *(row for row in above if names_a_date(row[1])),
        *(row for row in above if (_could_head(row[1]) if start else known_among(row[1]))),
    ]
    return _of_two_rows(found[0], dict(early)) if found else NO_HEADER


def _could_head(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_a_figure = len(filled) == 2 and figure_in(filled[1]) is not None  # "Start, $100"
    is_one_of_two = known_among(cells) and not cells[0]
    return not (is_a_figure or dates.is_date(filled[0])) and bool(filled[1:] or is_one_of_two)


def _of_two_rows(header: Row, early: dict[int, list[str]]) -> Row:
    """A header may take two rows, as when Ann is merged over Cards and Net."""
    number, cells = header
    below = early.get(number + 1, [])
    parts = [cell for cell in below if cell]
    is_numbering = parts == [str(each) for each in range(1, len(parts) + 1)]
    is_words = all(words.WORD.search(part) and not dates.is_date(part) for part in parts)
    pairs = list(zip_longest(cells, below, fillvalue=""))
    is_date_alone = any(names_a_date([over]) and not under for over, under in pairs)
    spans = any(under and not over for over, under in pairs)
    if parts[1:] and (is_numbering or is_words) and is_date_alone and spans:
        return number + 1, _merged(cells, below)
    return number, _merged(early.get(number - 1, []), cells) if _repeats(cells) else cells


def _repeats(cells: Sequence[str]) -> bool:
    results = [cell for cell in cells if role_named(cell) in (*COUNTING, UNCLEAR)]
    return len(set(results)) < len(results)


def _merged(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Where the lower row repeats itself, each of its cells takes the name over it."""
    merged, name = [], ""
    for over, under in zip_longest(upper, lower, fillvalue=""):
        name = over or name
        is_named = under and lower.count(under) > 1 and sum(map(bool, upper)) > 1
        merged.append(f"{name} {under}".strip() if is_named else under or over)
    return merged
