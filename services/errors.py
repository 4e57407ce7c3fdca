"""Why a use case said no."""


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
