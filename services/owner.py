"""The account that a use case acts for."""

from typing import NamedTuple


class Owner(NamedTuple):
    pk: int
    id: str
    name: str | None
    tz: str

    @property
    def is_guest(self) -> bool:
        return self.name is None
