"""Importing a history file, all or nothing, and taking an import back."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, exists, select

from ledger.importing import problems
from ledger.importing.reading import Choices, FileReader, Progress, Reading
from ledger.importing.rows import FileDeal
from ledger.totals import Totals
from models import Deal, Import, PlaySession
from models.database import db
from services import books, players
from services.errors import Invalid, NotFound, TooLarge
from services.importing import booking, plan, staging
from services.importing.catalogue import GameCatalogue
from services.owner import Owner
from services.transactions import one_connection, writing


@dataclass(frozen=True)
class Outcome:
    reading: Reading
    imported: int
    duplicates: int
    totals: Totals  # of the whole file
    new_players: list[str]
    import_id: str | None


def run(
    owner: Owner,
    data: bytes,
    choices: Choices,
    *,
    player_id: str | None = None,
    name: str = "",
    dry_run: bool = False,
) -> Generator[Progress | Outcome]:
    """Report progress, and last the outcome. Everything is checked before the lock is taken."""
    reader = FileReader(GameCatalogue(), choices)
    reading = reader.reading
    try:
        yield from reader.read(data)
    except problems.TooLarge as error:
        raise TooLarge(str(error)) from error
    except problems.Unreadable as error:
        raise Invalid(str(error), **describe(reading)) from error
    planned = plan.make(owner, [] if reading.problems else reading.deals, player_id)
    _refuse_problems(reading, reading.problems or planned.problems)
    if len(planned.new_players) > players.MAX_PLAYERS:
        raise Invalid(
            f"The file names more than {players.MAX_PLAYERS} players.", **describe(reading)
        )
    record = None
    with one_connection() as connection, staging.tables(connection):
        yield from staging.fill(connection, planned)
        imported = booking.drop_known(owner)
        if imported and not dry_run:
            yield Progress("saving", imported, imported)
            with writing(owner):
                record = booking.book(owner, planned, name)
            imported = record.deals if record else 0
    yield Outcome(
        reading,
        imported,
        len(reading.deals) - imported,
        _totals([deal for _session, deal in planned.deals.values()]),
        list(planned.new_players.values()),
        record.id if record else None,
    )


def describe(reading: Reading) -> dict[str, Any]:
    """How the file was read, for the person to check or change."""
    return {
        "format": reading.description,
        "sheets": reading.sheets,
        "columns": [column._asdict() for column in reading.columns],
        "date_order": reading.date_order,
        "notices": reading.notices,
    }


def all_of(owner: Owner) -> Sequence[Import]:
    return db.session.scalars(
        select(Import).filter_by(account_pk=owner.pk).order_by(Import.pk.desc())
    ).all()


def take_back(owner: Owner, import_id: str) -> Import:
    """Erase its deals, and the sessions and players it made unless they have been used since."""
    with writing(owner):
        record = db.session.scalar(select(Import).filter_by(account_pk=owner.pk, id=import_id))
        if record is None:
            raise NotFound("There is no such import.")
        bulk = {"synchronize_session": False}
        its_deals = (Deal.account_pk == owner.pk, Deal.import_pk == record.pk)
        db.session.execute(delete(Deal).where(*its_deals), execution_options=bulk)
        ours = PlaySession.account_pk == owner.pk
        unused = ~exists().where(Deal.session_pk == PlaySession.pk)
        made = delete(PlaySession).where(ours, PlaySession.import_pk == record.pk, unused)
        db.session.execute(made, execution_options=bulk)
        books.recount_sessions(ours)
        for place, player in enumerate(players.all_of(owner)):
            has_played = db.session.scalar(
                select(exists().where(PlaySession.player_pk == player.pk))
            )
            if place and player.import_pk == record.pk and not has_played:
                db.session.delete(player)
            else:
                books.recount_player(player)
        db.session.delete(record)
        return record


def _refuse_problems(reading: Reading, found: Sequence[problems.Problem]) -> None:
    if found:
        more = f" There are more: {len(found) - 5} are listed." if len(found) > 5 else ""
        message = "Nothing was imported. " + " ".join(map(str, found[:5])) + more
        raise Invalid(
            message, problems=[problem._asdict() for problem in found[:50]], **describe(reading)
        )


def _totals(deals: Sequence[FileDeal]) -> Totals:
    totals = Totals()
    for (_game, _rules, stakes, cards, won), times in Counter(deal.score for deal in deals).items():
        payout = stakes.payout_cents(cards, won=won)
        totals += Totals(
            times, won * times, cards * times, stakes.buy_in_cents * times, payout * times
        )
    return totals
