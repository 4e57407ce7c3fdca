"""Reading one deal's cells."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar
from uuid import UUID

from ledger import clock, fresh_starts
from ledger.cells import unguard
from ledger.export import Play
from ledger.fresh_starts import CarriedStart
from ledger.importing.cells.figures import count, flag, money, stake
from ledger.importing.cells.words import remembered
from ledger.importing.problems import BadCell
from ledger.money import MAX_BANKROLL_CENTS, format_money
from ledger.stakes import Stakes
from ledger.text import MAX_NAME, MAX_NOTE, check_text

Value = TypeVar("Value")
Cells = Mapping[str, str]  # by role; blank cells are left out

_DECK = re.compile(r"[2-9TJQKA][CDHS](?: [2-9TJQKA][CDHS]){1,207}")
_OUR_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SCORING = (
    *("game", "rules", "cards", "won", "buy_in", "per_card", "win_payout"),
    *("payout", "net", "deals"),
)


class Terms(NamedTuple):
    game: str
    rules: str
    stakes: Stakes  # for rows that give none
    best_count: int
    takes_stakes: bool


class Catalogue(Protocol):
    """What the reader must know of the games. Both methods raise BadCell."""

    def terms(self, game: str, rules: str) -> Terms: ...

    def is_win(self, game: str, rules: str, cards: int, won: bool | None) -> bool: ...


class Score(NamedTuple):
    game: str
    rules: str
    stakes: Stakes
    cards: int
    won: bool

    @property
    def net_cents(self) -> int:
        return self.stakes.net_cents(self.cards, won=self.won)


class When(NamedTuple):
    played: datetime
    date_only: bool
    is_exact: bool = False


class FileDeal(NamedTuple):
    row: int
    played: datetime
    date_only: bool
    is_exact: bool  # `played` is the row's played_at, even if the row shows no time
    score: Score
    player: str = ""
    session: str = ""
    source: str = "real"
    note: str = ""
    deal_id: str | None = None
    session_id: str | None = None
    coached: bool = False
    extra: int | None = None
    sitting_id: str | None = None
    opening_cents: int | None = None
    fresh_starts: tuple[CarriedStart, ...] = ()
    moved_in: bool = False  # to its session, from another time
    play: Play | None = None
    session_ended_at: datetime | None = None


@dataclass
class DealReader:
    """Every method raises BadCell."""

    catalogue: Catalogue
    buy_in_cents: int | None = None
    per_card_cents: int | None = None
    reads_sums: bool = False  # each row is a whole day, and only its money is wanted

    def __post_init__(self) -> None:
        read = self._sum if self.reads_sums else self.score
        # A long history repeats few scores.
        self._score = lru_cache(4096)(
            lambda given: read(
                {role: cell for role, cell in zip(_SCORING, given, strict=True) if cell}
            )
        )

    def deal(self, row: int, when: When, cells: Cells) -> FileDeal:
        score, details = self._score(tuple(map(cells.get, _SCORING))), {}
        try:
            for role, cell in cells.items():
                if detail := _DETAILS.get(role):
                    details[detail[0]] = detail[1](cell)
        except ValueError as error:
            raise BadCell(role, str(error)) from None
        if "session_id" not in cells and details:
            details |= {"moved_in": False, "session_ended_at": None}
        if "deck" in cells and details.get("source") == "online":
            details["play"] = _play(cells)
        return FileDeal(row, *when, score, **details)

    @property
    def usual_stakes(self) -> Stakes:
        """Those of a row that gives none."""
        return self._stakes({}, self.catalogue.terms("", "").stakes)

    def score(self, cells: Cells) -> Score:
        if read_cell(cells, "deals", _whole, 1) != 1:
            raise BadCell("deals", "is how many games the row adds up")
        terms, stakes = self._terms(cells)
        paid = {
            role: (read_cell(cells, role, money) or 0) + stakes.buy_in_cents * (role == "net")
            for role in ("net", "payout")
            if role in cells
        }
        cards = read_cell(cells, "cards", count)
        if cards is None:
            cards = _count_from_money(paid, stakes, terms.best_count)
        try:
            won = self.catalogue.is_win(
                terms.game, terms.rules, cards, read_cell(cells, "won", flag)
            )
        except BadCell as fault:
            if fault.role in cells:
                raise
            raise BadCell(
                next(iter(paid)), f"would be {cards} cards, which {fault.cause}"
            ) from None
        for role, cents in paid.items():
            if cents != (payout := stakes.payout_cents(cards, won=won)):
                right = format_money(payout - stakes.buy_in_cents * (role == "net"))
                raise BadCell(
                    role, f"disagrees with the count: {cards} makes {right} at {in_words(stakes)}"
                )
        return Score(terms.game, terms.rules, stakes, cards, won)

    def _sum(self, cells: Cells) -> Score:
        """A day's money, as a score that costs what the day lost."""
        terms, stakes = self._terms(cells)
        if (net := read_cell(cells, "net", money)) is None:
            if (games := read_cell(cells, "deals", _whole)) is None:
                raise BadCell("deals", "is needed, to tell what the row cost")
            paid = stakes.payout_cents(read_cell(cells, "cards", count) or 0)
            net = (read_cell(cells, "payout", money) or paid) - games * stakes.buy_in_cents
        return Score(terms.game, terms.rules, Stakes(-net, 0), 0, False)

    def _terms(self, cells: Cells) -> tuple[Terms, Stakes]:
        # In people's own files, "Game" is often just the deal's number.
        game = re.sub(r"(?i)^(?:game)?[ #]*[0-9]+$", "", cells.get("game", ""))
        terms = self.catalogue.terms(game, cells.get("rules", ""))
        return terms, self._stakes(cells, terms.stakes) if terms.takes_stakes else terms.stakes

    def _stakes(self, cells: Cells, stakes: Stakes) -> Stakes:
        if "buy_in" in cells and "per_card" in cells:
            stakes = replace(stakes, win_payout_cents=None)  # the file states its own terms
        given = {
            "buy_in_cents": read_cell(cells, "buy_in", stake, self.buy_in_cents),
            "per_card_cents": read_cell(cells, "per_card", stake, self.per_card_cents),
            "win_payout_cents": read_cell(cells, "win_payout", stake),
        }
        return replace(
            stakes, **{name: cents for name, cents in given.items() if cents is not None}
        )


def exact_moment(text: str) -> datetime | None:
    """The moment, if the text is ISO 8601 with an offset. Raises ValueError if it is far off."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    # A moment within those years can lie just outside them on another clock.
    if (
        not (clock.FIRST_YEAR - 1, 12, 30)
        <= (moment.year, moment.month, moment.day)
        <= (clock.LAST_YEAR + 1, 1, 2)
    ):
        raise ValueError(f"is not in the years {clock.FIRST_YEAR} to {clock.LAST_YEAR}")
    return clock.localize(moment, "UTC") if moment.tzinfo else None


def read_cell(
    cells: Cells, role: str, parse: Callable[[str], Value], otherwise: Value | None = None
) -> Value | None:
    if not cells.get(role):
        return otherwise
    try:
        return parse(cells[role])
    except ValueError as error:
        raise BadCell(role, str(error)) from None


def _count_from_money(paid: Mapping[str, int], stakes: Stakes, best_count: int) -> int:
    if not paid:
        raise BadCell("cards", "is empty, and the row has no money that would give the count")
    role, cents = next(iter(paid.items()))
    if cents == stakes.win_payout_cents:
        return best_count
    if not stakes.per_card_cents or cents % stakes.per_card_cents:
        raise BadCell(role, f"fits no number of cards at {in_words(stakes)}")
    return cents // stakes.per_card_cents


def in_words(stakes: Stakes) -> str:
    deal, card = (
        format_money(n, signed=False) for n in (stakes.buy_in_cents, stakes.per_card_cents)
    )
    return f"{deal} a deal and {card} a card"


def _play(cells: Cells) -> Play:
    par, coach_cards, moves, seconds = (read_cell(cells, role, _whole) for role in Play._fields[:4])
    if not _DECK.fullmatch(cells["deck"]):
        raise BadCell("deck", "is not a list of cards; put it back or clear it")
    return Play(par, coach_cards, moves, seconds, cells["deck"])


@lru_cache(1024)
def _ending(text: str) -> datetime:
    if moment := exact_moment(text):
        return moment
    raise ValueError("is not a moment such as 2026-01-17T22:30:00Z; put it back or clear it")


def _whole(text: str) -> int:
    if not (found := re.fullmatch(r"(-?[0-9]{1,12})(?:[.,]0+)?", text)):
        raise ValueError("is not a whole number")
    return int(found[1])


def _opening(text: str) -> int:
    return _within_a_bankroll(money(text))


def _fresh_starts(text: str) -> tuple[CarriedStart, ...]:
    starts = fresh_starts.read_cell(text)
    for start in starts:
        _within_a_bankroll(start.amount_cents)
    return starts


def _within_a_bankroll(cents: int) -> int:
    if abs(cents) > MAX_BANKROLL_CENTS:
        raise ValueError(f"is beyond the limit of {format_money(MAX_BANKROLL_CENTS, signed=False)}")
    return cents


@remembered
def _source(text: str) -> str:
    if text.lower() not in ("real", "online"):
        raise ValueError("is neither real nor online")
    return text.lower()


@lru_cache(1024)
def _name(text: str) -> str:
    return check_text(unguard(text), MAX_NAME)


def _note(text: str) -> str:
    return check_text(unguard(text), MAX_NOTE, lines=True)


def id_in(text: str) -> str | None:
    """Ours are UUIDs. Someone's own numbering means nothing to us."""
    try:
        return text if _OUR_ID.fullmatch(text) else str(UUID(text))
    except ValueError:
        return None


_shared_id = remembered(id_in)  # many rows have the same session and sitting
# By role: the field of a deal, and how it is read.
_DETAILS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "player": ("player", _name),
    "session": ("session", _name),
    "source": ("source", _source),
    "note": ("note", _note),
    "deal_id": ("deal_id", id_in),
    "session_id": ("session_id", _shared_id),
    "sitting_id": ("sitting_id", _shared_id),
    "coached": ("coached", flag),
    "extra": ("extra", count),
    "opening": ("opening_cents", _opening),
    "fresh_starts": ("fresh_starts", _fresh_starts),
    "moved_in": ("moved_in", flag),
    "session_ended_at": ("session_ended_at", _ending),
}
