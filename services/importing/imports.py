"""Importing a history file, all or nothing, and taking an import back."""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

from sqlalchemy import select

from ledger.importing import problems
from ledger.importing.files import workbook
from ledger.importing.mapping import Choices
from ledger.importing.reading import FileReader, Progress, Reading
from ledger.statistics.summary import totals_of
from ledger.totals import Totals
from models import Import
from models.database import db
from services.books import players
from services.errors import Code, Invalid, NotFound, TooLarge
from services.importing import admission, alike, bankrolls, booking, plan, staging, taking_back
from services.importing.catalogue import GameCatalogue
from services.importing.planned import Plan
from services.importing.row_ids import RowIds
from services.owner import Owner
from services.storage.transactions import one_connection, writing


class Arrival(NamedTuple):
    """One player's new deals."""

    player: str
    deals: int
    first_day: date
    last_day: date
    net_cents: int


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    imported: int
    duplicates: int
    totals: Totals  # of the whole file
    new_players: list[str]
    import_id: str | None
    bankroll_entries: int
    arriving: list[Arrival]


class Past(NamedTuple):
    record: Import
    # The later imports that left out some of its deals as already there, each with how many.
    overlapped_by: list[tuple[Import, int]]


@contextmanager
def admitted(folder: Path, file: IO[bytes]) -> Iterator[None]:
    """Wait for a turn to import, and hold it. Running out of memory is reported as Busy."""
    try:
        size_bytes = workbook.unpacked_size(file)
    except problems.Unreadable as error:
        _refuse_file(Reading(), error)
    with admission.for_import(folder, size_bytes):
        try:
            yield
        except MemoryError:
            raise admission.busy() from None


def run(
    owner: Owner,
    file: IO[bytes],
    choices: Choices,
    *,
    player_id: str | None = None,
    name: str = "",
    dry_run: bool = False,
) -> Generator[Progress | Outcome]:
    """Import a file, yielding its progress and then the outcome.

    The whole file is checked before the write lock is taken, so that other players do not wait.
    """
    names = {player.id: player.name for player in players.all_of(owner)}
    choices = replace(
        choices,
        players=names.values(),
        has_usual_player=player_id is not None,
        is_held=RowIds(owner).is_stored,
    )
    reader = FileReader(GameCatalogue(), choices)
    reading = reader.reading
    notices = reading.preview.notices
    try:
        file.seek(0)
        yield from reader.read(file.read())
        del reader  # and with it the file
        _refuse_problems(reading, reading.problems)
        planned, totals = _plan(owner, reading, player_id, choices, names)
    except problems.Unreadable as error:
        _refuse_file(reading, error)
    names = names | planned.new_players
    if len(planned.new_players) + bool(planned.takeover) > players.MAX_PLAYERS:
        raise Invalid(
            f"The file names more than {players.MAX_PLAYERS} players.",
            code=Code.TOO_MANY_PLAYERS,
            **describe(reading),
        )
    record = None
    with one_connection() as connection, staging.tables(connection):
        yield from staging.fill(connection, planned)
        overlaps = booking.overlaps(owner)
        imported = booking.drop_known(owner)
        new_players = list(booking.players_to_add(owner, planned).values())
        gains = bankrolls.gains(owner, planned).values()
        entries = sum(gain.entries for gain in gains)
        if imported and (takeover := planned.takeover):
            names[takeover.player_id] = takeover.name
            notices.append(
                f"The player {takeover.former_name} has no deals, and becomes {takeover.name}."
            )
        arriving = [
            Arrival(names[key], count, first, last, int(net))
            for key, count, first, last, net in booking.arriving()
        ]
        if planned.holder:
            notices.append(f"{planned.holder} has this sheet already, so it is theirs.")
        notices += bankrolls.notices(gains)
        if (imported or entries) and not dry_run:
            yield Progress("saving", imported, imported)
            with writing(owner):
                record = booking.book(owner, planned, name, overlaps)
            imported, entries = (record.deals, entries) if record else (0, 0)
    yield Outcome(
        reading,
        imported,
        len(reading.deals) - imported,
        totals,
        new_players,
        record.id if record else None,
        entries,
        arriving,
    )


def _plan(
    owner: Owner, reading: Reading, player_id: str | None, choices: Choices, names: dict[str, str]
) -> tuple[Plan, Totals]:
    """Without the deals that are there under other ids. Raises ChoiceNeeded if nobody has said."""
    planned = plan.make(owner, reading, player_id, choices.zone, {})
    _refuse_problems(reading, planned.problems)
    totals = totals_of(Counter(each.deal.score for each in planned.deals.values()))
    is_settled = choices.alike == "new" or (player_id and not choices.alike)
    if is_settled or not (found := alike.find(owner, planned)).held_by:
        return planned, totals
    holders = {planned.deals[key].deal.player: holder for key, holder in found.held_by.items()}
    unknown = {*planned.new_players.values(), *[""] * (not player_id)}
    renamed = {name: holder for name, holder in holders.items() if name in unknown}
    rest = plan.make(owner, reading, player_id, choices.zone, renamed)
    left = alike.find(owner, rest)
    if not choices.alike:
        whose = " and ".join(dict.fromkeys(names[holder] for holder in holders.values()))
        rows = sorted({planned.deals[key].deal.row for key in found.held_by})
        raise problems.ChoiceNeeded(
            f"The history of {whose} has the days and counts of {problems.listed(rows)}.",
            "Are they the same deals?",
            "alike",
            [
                _answer("Yes: leave them out", "same", rest, {*left.new} - {*left.held_by}),
                _answer("No, they are other deals", "new", planned, found.new),
            ],
        )
    rest.deals = {key: each for key, each in rest.deals.items() if key not in left.held_by}
    rest.bankroll_rows = [row for row in rest.bankroll_rows if row[0] in rest.deals]
    return rest, totals


def _answer(label: str, word: str, planned: Plan, keys: Collection[str]) -> problems.Answer:
    net = sum(planned.deals[key].deal.score.net_cents for key in keys)
    return problems.Answer(label, {"alike": word}, len(keys), net)


def describe(reading: Reading) -> dict[str, Any]:
    """How the file was read, for the person to check or change."""
    shown = vars(reading.preview)
    listed = ("columns", "grid", "offers")
    return shown | {name: [each._asdict() for each in shown[name]] for name in listed}


def all_of(owner: Owner) -> Sequence[Past]:
    """The account's imports, newest first."""
    theirs = select(Import).filter_by(account_pk=owner.pk).order_by(Import.pk.desc())
    found = {record.id: Past(record, []) for record in db.session.scalars(theirs)}
    for later, _ in found.values():
        for earlier_id, deals in (later.overlaps or {}).items():
            if earlier_id in found:
                found[earlier_id].overlapped_by.append((later, deals))
    return list(found.values())


def take_back(owner: Owner, import_id: str) -> Import:
    """Erase an import's deals and bankroll entries, and whatever it made only for them."""
    with writing(owner):
        record = db.session.scalar(select(Import).filter_by(account_pk=owner.pk, id=import_id))
        if record is None:
            raise NotFound("There is no such import.")
        taking_back.erase(owner, record)
        return record


def _refuse_file(reading: Reading, error: problems.Unreadable) -> NoReturn:
    if isinstance(error, problems.TooLarge):
        raise TooLarge(str(error)) from error
    details = describe(reading)
    if isinstance(error, problems.ChoiceNeeded):
        if orders := reading.orders_in_doubt:
            details |= {"date_orders": orders, "problems": [p._asdict() for p in reading.problems]}
        raise Invalid(
            str(error),
            code=Code.AMBIGUOUS_DATES if orders else Code.CHOICE_NEEDED,
            reason=error.cause,
            question=error.question,
            option=error.option,
            answers=[answer._asdict() for answer in error.answers],
            **details,
        ) from error
    if isinstance(error, problems.Unsettled):
        details |= {"option": "columns", "reason": str(error)}
        message = f"{error} Say what each holds with columns."
        raise Invalid(message, code=Code.UNREADABLE_FILE, **details) from error
    raise Invalid(str(error), code=Code.UNREADABLE_FILE, **details) from error


def _refuse_problems(reading: Reading, found: Sequence[problems.Problem]) -> None:
    if not found:
        return
    more = f" There are more: {min(len(found), 50) - 5} are listed." if len(found) > 5 else ""
    message = "Nothing was imported. " + " ".join(map(str, found[:5])) + more
    details: dict[str, Any] = describe(reading)
    details["problems"] = [problem._asdict() for problem in found[:50]]
    raise Invalid(message, code=Code.FAULTY_ROWS, **details)
