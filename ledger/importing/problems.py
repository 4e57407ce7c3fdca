"""What can be wrong with a file."""

from collections.abc import Sequence
from typing import NamedTuple


class Unreadable(Exception):
    """The file as a whole cannot be read. The message says why."""


class TooLarge(Unreadable):
    """The file is past a stated limit."""


class Unsettled(Unreadable):
    """A column that is needed was not found, though the person may be able to point it out."""


class Answer(NamedTuple):
    """One way to settle a question: its words, the options that say it, and what would follow."""

    label: str
    options: dict[str, str]
    deals: int
    net_cents: int
    opening_cents: int | None = None
    problems: int = 0


class ChoiceNeeded(Unreadable):
    """The file can be read in more than one way, and the import's `option` would settle it."""

    def __init__(self, cause: str, question: str, option: str, answers: Sequence[Answer]) -> None:
        self.question, self.option, self.answers, self.cause = question, option, answers, cause
        ways = ("&".join(map("=".join, each.options.items())) for each in answers[:4])
        super().__init__(f"{cause} {question} Say with {' or '.join(ways) or option}.")


class BadCell(Exception):
    """The cell in this role cannot be right. `cause` completes a sentence about it."""

    def __init__(self, role: str, cause: str) -> None:
        super().__init__(cause)
        self.role, self.cause = role, cause


class Problem(NamedTuple):
    row: int
    column: str
    cell: str
    cause: str

    def __str__(self) -> str:
        return f'Row {self.row}, {self.column}: "{self.cell}" {self.cause}.'


def clipped(text: str) -> str:
    return text if len(text) <= 60 else text[:60] + "…"


def listed(numbers: Sequence[int]) -> str:
    """Row numbers for a sentence.

    >>> listed([4]), listed([4, 9])
    ('row 4', 'rows 4, 9')
    """
    shown = ", ".join(map(str, numbers[:10])) + ", …" * (len(numbers) > 10)
    return f"row{'s' * (len(numbers) > 1)} {shown}"
