"""What can be wrong with a file."""

from typing import NamedTuple


class Unreadable(Exception):
    """The file as a whole cannot be read. The message says why."""


class TooLarge(Unreadable):
    """The file is past a stated limit."""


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
