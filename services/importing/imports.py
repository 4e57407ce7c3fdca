"""Importing a history file, all or nothing, and taking an import back."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

from sqlalchemy import select

from ledger.importing import problems, workbook
from ledger.importing.choices import Choices
from ledger.importing.reading import FileReader, Progress, Reading
from ledger.statistics.summary import totals_of
from ledger.totals import Totals
from models import Import
from models.database import db
from services.books import players
from services.errors import Code, Invalid, NotFound, TooLarge
from services.importing import admission, bankrolls, booking, plan, staging, taking_back
from services.importing.catalogue import GameCatalogue
from services.owner import Owner
from services.storage.transactions import one_connection, writing


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    imported: int
    duplicates: int
    totals: Totals  # of the whole file
    new_players: list[str]
    import_id: str | None
    bankroll_entries: int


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
    names = [player.name for player in players.all_of(owner)]
    choices = replace(choices, players=names, has_usual_player=player_id is not None)
    reader = FileReader(GameCatalogue(), choices)
    reading = reader.reading
    try:
        file.seek(0)
        yield from reader.read(file.read())
    except problems.Unreadable as error:
        _refuse_file(reading, error)
    deals = [] if reading.problems else reading.deals
    planned = plan.make(owner, deals, player_id, choices.zone, reading.once_unread)
    _refuse_problems(reading, reading.problems or planned.problems)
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
            reading.notices.append(
                f"The player {takeover.former_name} has no deals, and becomes {takeover.name}."
            )
        if planned.holder:
            reading.notices.append(f"{planned.holder} has this sheet already, so it is theirs.")
        reading.notices += bankrolls.notices(gains)
        if (imported or entries) and not dry_run:
            yield Progress("saving", imported, imported)
            with writing(owner):
                record = booking.book(owner, planned, name, overlaps)
            imported, entries = (record.deals, entries) if record else (0, 0)
    yield Outcome(
        reading,
        imported,
        len(reading.deals) - imported,
        totals_of(Counter(each.deal.score for each in planned.deals.values())),
        new_players,
        record.id if record else None,
        entries,
    )


def describe(reading: Reading) -> dict[str, Any]:
    """How the file was read, for the person to check or change."""
    return {
        "format": reading.description,
        "sheets": reading.sheets,
        "columns": [column._asdict() for column in reading.columns],
        "date_order": reading.date_order,
        "notices": reading.notices,
        "warnings": reading.warnings,
        "header_row": reading.header_row,
        "grid": [row._asdict() for row in reading.grid.rows()],
    }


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
        raise Invalid(
            str(error),
            code=Code.CHOICE_NEEDED,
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
    more = f" There are more: {len(found) - 5} are listed." if len(found) > 5 else ""
    message = "Nothing was imported. " + " ".join(map(str, found[:5])) + more
    details: dict[str, Any] = describe(reading)
    details["problems"] = [problem._asdict() for problem in found[:50]]
    if orders := reading.orders_in_doubt:
        raise Invalid(
            message, code=Code.AMBIGUOUS_DATES, date_orders=orders, option="date_order", **details
        )
    raise Invalid(message, code=Code.FAULTY_ROWS, **details)
