"""A part of a sheet that nothing accounts for, and the changes that would settle it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.importing.mapping import Choices, Mapping
from ledger.importing.problems import listed

LEAVE_OUT = "Leave out"  # begins an answer that is offered even if it leaves faults
MOST_LISTED = 100  # rows in one answer, which must fit in an address


class Change(NamedTuple):
    label: str
    options: dict[str, Any]  # fields of Choices


class Leftover(NamedTuple):
    cause: str
    question: str
    option: str
    changes: Sequence[Change]
    rows: Sequence[int] = ()
    columns: Sequence[int] = ()


def to_columns(label: str, mapping: Mapping) -> Change:
    return Change(label, {"columns": mapping.roles})


def to_sum(label: str, mapping: Mapping) -> Change:
    options = {"columns": mapping.roles, "opening": [*mapping.choices.opening, "sum"]}
    return Change(f"{label}. Take the sum as the opening amount", options)


def of_rows(
    choices: Choices, rows: Sequence[int], cause: str, *others: Change, could_be_deals: bool = False
) -> Leftover:
    """`cause` completes a sentence about the first of the rows."""
    is_one = len(rows) == 1
    changes = [*others]
    if could_be_deals:
        kept = {"many_rows": "keep"} if rows[MOST_LISTED:] else {"keep": [*choices.keep, *rows]}
        changes.append(Change("A deal" if is_one else "Deals", kept))
    left_out: dict[str, Any] = {"leave_out": [*choices.leave_out, *map(str, rows)]}
    changes.append(
        Change(LEAVE_OUT, {"many_rows": "leave_out"} if rows[MOST_LISTED:] else left_out)
    )
    question = f"What {'is' if is_one else 'are'} {listed(rows)}?"
    return Leftover(f"Row {rows[0]} {cause}.", question, "leave_out", changes, rows)


def as_opening(choices: Choices, *rows: int) -> Change:
    return Change("The opening amount", {"opening": [*choices.opening, *map(str, rows)]})
