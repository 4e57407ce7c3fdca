"""Why a use case said no."""

from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout


class Refusal(Exception):
    """`message` is for the person; `field` names the input at fault; `details` are for programs."""

    def __init__(self, message: str, field: str | None = None, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.details = details


class NotSignedIn(Refusal):
    """No credentials, or wrong ones."""


class NotFound(Refusal):
    """Missing, or someone else's: the two look the same."""


class Conflict(Refusal):
    """Valid in itself, but not in the present state."""


class Invalid(Refusal):
    """Input that can never be right."""


class TooLarge(Refusal):
    """Input past a stated limit of size."""


class Forbidden(Refusal):
    """The server's owner does not allow it."""


class TooOften(Refusal):
    """A rate limit. `retry_after` in the details is in seconds."""


# What the database raises when it is full, locked or gone.
OUTAGES = (OperationalError, InterfaceError, PoolTimeout)
