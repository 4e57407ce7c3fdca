"""Everything that a mapping leaves over, in the order in which to ask about it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger import clock
from ledger.importing import suggest
from ledger.importing.apply import Applied
from ledger.importing.cells import dates, words
from ledger.importing.cells.dates import Form
from ledger.importing.cells.figures import figure_in
from ledger.importing.headers import role_named
from ledger.importing.leftovers import columns, headings, openings
from ledger.importing.leftovers.leftover import LEAVE_OUT, Change, Leftover, to_columns, to_sum
from ledger.importing.mapping import IGNORED, OPEN, Mapping
from ledger.importing.suggest import Sample

_MEANINGS = {
    "cards": "the cards",
    "net": "the net",
    "payout": "the payout",
    "running": "a running total",
}
_NO_SINGLE_DEALS = (
    "Its rows are whole days or sessions, not deals. It holds no single deals, and a sum does not "
    "give them, but its money can open your bankroll. For deals, give each a row of its own."
)
_LAY_IT_OUT = "If no answer fits, give each deal a row, with its date and the cards that went up."


def leftovers(sample: Sample, applied: Applied, of_lines: Sequence[Leftover]) -> Iterator[Leftover]:
    """Stops early where faults would explain the rest."""
    yield from _of_dates(applied)
    yield from openings.unsettled(applied)
    problems = applied.problems
    if "deals" in applied.mapping.at and problems and not applied.reader.reads_sums:
        yield _whole_days(applied)
    yield from headings.with_money(applied)
    yield from _of_blanks(applied)
    is_mostly_faulty = len(problems) >= len(applied.deals)
    is_summed = applied.reader.reads_sums and "deals" in applied.mapping.at
    if not is_summed and (is_mostly_faulty or not problems):
        yield from _of_columns(sample, applied, {row for each in of_lines for row in each.rows})
    yield from of_lines
    if is_mostly_faulty and problems[1:] and _could_be_days(applied):
        yield _whole_days(applied)
    yield from headings.with_names(applied)


def of_no_result(sample: Sample, mapping: Mapping) -> Leftover | None:
    """The ways in which the columns of numbers could hold the deals."""
    found = suggest.numbers(sample, mapping)[: suggest.MOST_TRIED]
    changes = list(_as_several(sample, mapping, found))
    for at in found:
        title = mapping.title(at)
        if at - 1 in found:
            pair = mapping.giving("before", at - 1).giving("running", at)
            label = f"{mapping.title(at - 1)} and {title}: the balance before and after"
            changes.insert(0, to_columns(label, pair))
        for each in suggest.readings(sample, mapping, at):
            meaning = _MEANINGS[each.roles[at]]
            label = f"{title}: {meaning}" if found[1:] else meaning.capitalize()
            changes.append(to_columns(label, each))
    tried = (sample.tried(replace(mapping, roles=each.options["columns"])) for each in changes)
    if all(each.problems for each in tried):
        days = {f"{mapping.title(at)}: a day's money": mapping.giving("net", at) for at in found}
        if found[1:]:
            days = {"Each player's money for a day": mapping.giving("player_net", *found), **days}
        changes += [to_sum(*each) for each in days.items()]
    names = ", ".join(f'"{mapping.title(at)}"' for at in found)
    cause = f"No column is known to hold the cards or the net money. {_LAY_IT_OUT}"
    question = f"What is under {names}?"
    return Leftover(cause, question, "columns", changes, columns=found) if found else None


def _of_dates(applied: Applied) -> Iterator[Leftover]:
    mapping, days, choices = applied.mapping, applied.days, applied.choices
    orders, cell = days.orders
    if cell:
        ways = " or ".join(dates.ORDERS[order] for order in orders)
        changes = [
            Change(
                f"{dates.ORDERS[order].capitalize()}: {_spelt(cell, order)}", {"date_order": order}
            )
            for order in orders
        ]
        cause = (
            f"It could be {ways}, and the file does not settle it. The answer goes for every date."
        )
        yield Leftover(
            cause,
            f"Which day is {cell}?",
            "date_order",
            changes,
            [days.written[cell]],
        )
    if written := days.lacking_a_year:
        now, named = clock.now().year, days.titled
        years = [named[0], named[0] - mapping.runs] if len(named) == 1 else named
        changes = [
            Change(str(year), {"year": year}) for year in years[:4] or range(now, now - 3, -1)
        ]
        cause = "A deal needs a day, a month and a year. These dates have no year."
        cause += " They run past a New Year." * (len(named) == 1)
        yield Leftover(cause, f"In which year was {written}?", "year", changes)
    if len(days.first_of) > 1 and not choices.turned_dates:
        row, day = days.first_of[Form.STORED]
        turned = day.replace(month=day.day, day=day.month)
        yield Leftover(
            "Some dates are text, and a spreadsheet has read others. It may have taken their days "
            "for months. The answer goes for all that it has read.",
            f"Which day is the date in row {row}?",
            "turned_dates",
            [
                Change(f"{turned.day} {turned:%B}: swap them", {"turned_dates": "yes"}),
                Change(f"{day.day} {day:%B}, as it stands", {"turned_dates": "no"}),
            ],
            [row],
        )


def _spelt(cell: str, order: str) -> str:
    written = dates.read(cell, order)
    return f"{written.day} {written.filled():%b} {written.year or ''}".strip()


def _of_blanks(applied: Applied) -> Iterator[Leftover]:
    # One row with no name is taken for the usual player's, with a warning.
    doubted = {
        role: rows for role, rows in applied.blanks.doubted.items() if rows[role == "player" :]
    }
    for role, rows in doubted.items():
        yield Leftover(
            f"Row {rows[0]} has nothing under {applied.mapping.title(applied.mapping.at[role])}.",
            "Is a blank there the same as the one above it?",
            "blank_cells",
            [
                Change("Yes, the same as above", {"blank_cells": "above"}),
                Change("No, it is the usual one", {"blank_cells": "usual"}),
            ],
            rows,
        )


def _could_be_days(applied: Applied) -> bool:
    """Whether there is a row a day for each player, and the faults are in its money."""
    mapping, lines = applied.mapping, [line for line in applied.lines if line.deals or line.problem]
    faulty = {mapping.roles[at] for line in lines if line.problem for at in line.columns}
    is_daily = len({(line.day, line.player) for line in lines}) == len(lines)
    is_money = bool(faulty) and faulty <= {"net", "running", "gained", "lost", "player_net"}
    return is_daily and is_money and not (applied.reader.reads_sums or "cards" in mapping.at)


def _whole_days(applied: Applied) -> Leftover:
    mapping, problems = applied.mapping, applied.problems
    payout = mapping.giving("payout", *mapping.having("net"))
    has_net = "net" in mapping.at and "deals" not in mapping.at
    return Leftover(
        f"{problems[0]} {_NO_SINGLE_DEALS}",
        "Is each row a whole day?",
        "opening",
        [to_sum("Yes", mapping), *[to_columns("No, it is a deal's payout", payout)] * has_net],
        [problem.row for problem in problems],
    )


def _of_columns(sample: Sample, applied: Applied, in_doubt: set[int]) -> Iterator[Leftover]:
    found = columns.unexplained(applied, in_doubt)
    mapping = applied.mapping.giving(OPEN, *found)
    figured = [at for at in found if columns.has_figures(cell for _, cell in applied.spare[at])]
    for at in found[:1]:
        title, (line, cell) = mapping.title(at), applied.spare[at][0]
        if at in figured:
            changes = [*_as_figures(applied, mapping, at), *_as_several(sample, mapping, figured)]
        else:
            changes = list(_as_words(sample, mapping, at))
        changes.append(to_columns(LEAVE_OUT, mapping.giving(IGNORED, at)))
        cause = f'Row {line.row} has "{cell}" there, which does not follow from the deals.'
        yield Leftover(
            f"{cause} {_LAY_IT_OUT}", f'What is under "{title}"?', "columns", changes, columns=[at]
        )


def _as_figures(applied: Applied, mapping: Mapping, at: int) -> Iterator[Change]:
    cells = applied.spare[at]
    is_daily = len({(line.day, line.player) for line, _ in cells}) == len(cells)
    is_few = all(0 < (figure_in(cell) or 0) < 100_00 for _, cell in cells)
    if is_daily and is_few and not (mapping.spread or applied.reader.reads_sums):
        yield to_sum("How many games the row adds up", mapping.giving("deals", at))
    for role, label in (("buy_in", "The cost of the deal"), ("per_card", "The pay for a card")):
        if role not in mapping.at and len({cell for _, cell in cells}) <= 1 + len(cells) // 3:
            yield to_columns(label, mapping.giving(role, at))


def _as_words(sample: Sample, mapping: Mapping, at: int) -> Iterator[Change]:
    is_yes_or_no = sample.mostly(at, lambda cell: words.is_only(cell, "yes", "no") and cell[1:])
    labels = {"player": "Who played", "game": "The game", "rules": "The rules", "note": "Notes"}
    for role, label in labels.items():
        if role not in mapping.at and (role == "note" or not is_yes_or_no):
            yield to_columns(label, mapping.giving(role, at))
    if len(mapping.results) == 1:
        signed = mapping.giving("sign", at).giving("net", *mapping.results)
        yield to_columns(
            f"Whether the money under {mapping.title(mapping.results[0])} was won or lost", signed
        )


def _as_several(sample: Sample, mapping: Mapping, found: Sequence[int]) -> Iterator[Change]:
    """With a deal in each of these columns, beside those that the mapping has or as their parts."""
    kind = "deal_net" if "cards" not in mapping.at and "net" in mapping.at else "deal_cards"
    own = mapping.having("cards", "net")
    beside = (
        mapping.giving(OPEN, *own).giving(kind, *own[:1]) if own and not mapping.spread else mapping
    )
    found = suggest.could_hold_deals(mapping, found) or found
    least = 1 if mapping.results else 2
    if len(found) >= least and all(
        mapping.head(at) and not role_named(mapping.head(at)) for at in found
    ):
        label = "Another player's deals" if mapping.results else "A column for each player"
        yield to_columns(label, suggest.spread(sample, beside, "player", found))
    if len(found) >= least:
        label = "More deals" if mapping.results else "One player's deals, several in a row"
        yield to_columns(label, suggest.spread(sample, beside, "deal", found))
    if own and found[1:]:
        label = f"Deals, of which {mapping.title(own[0])} is the sum"
        yield to_columns(label, suggest.spread(sample, mapping, "deal", found))
