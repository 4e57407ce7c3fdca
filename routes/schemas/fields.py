"""Strict fields whose errors say what was given and what would do."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from typing import Any, ClassVar
from uuid import UUID

from marshmallow import Schema, ValidationError, fields, validate

from ledger import clock, zones
from ledger.money import format_money
from ledger.text import check_text
from services.errors import Invalid

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_NOT_FIELDS = ("_schema", "value")  # marshmallow's own keys in a tree of errors


def shown(value: object) -> str:
    """A value as it was sent, cut short."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return text if len(text) <= 40 else text[:40] + "…"


class Input(Schema):
    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "type": "The body must be a JSON object.",
        "unknown": "unknown field.",
    }

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.error_messages["required"] = "This is needed."


def refusal(error: ValidationError) -> Invalid:
    """One message that names each field at fault."""
    (first_field, first_text), *others = list(_faults(error.messages, ()))[:5]
    rest = (f"{field}: {text}" if field else text for field, text in others)
    message = " ".join([f"{first_field}: {first_text}" if first_field else first_text, *rest])
    invalid = Invalid(message, first_field or None, reason=first_text)
    invalid.other_faults = {field: text for field, text in others if field != first_field}
    return invalid


def _faults(messages: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            name = shown(key).strip('"')
            yield from _faults(inner, path if key in _NOT_FIELDS else (*path, name))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield ".".join(path), str(messages)


class Whole(fields.Integer):
    """A JSON integer within a range. 10.7, true and "7" are all refused."""

    def __init__(self, low: int, high: int, **options: Any) -> None:
        error = "{input} is out of range: it must be from {min} to {max}."
        super().__init__(validate=validate.Range(low, high, error=error), **options)

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> int:
        if type(value) is not int:
            raise ValidationError(f"{shown(value)} is not a whole number.")
        return value


class Money(Whole):
    """Integer cents. A form gives dollars instead."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        cents = super()._deserialize(value, *args, **kwargs)
        limits: Any = self.validators[0]
        if not limits.min <= cents <= limits.max:
            given, low, high = (
                format_money(n, signed=False) for n in (cents, limits.min, limits.max)
            )
            raise ValidationError(f"{given} is out of range: it must be from {low} to {high}.")
        return cents


class Price(Money):
    """What a deal costs or pays."""


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(f"{shown(value)} is not true or false.")
        return value


class QueryWhole(fields.Integer):
    """A whole number in an address's query, where it comes as text."""

    default_error_messages = {"invalid": "This must be a whole number."}  # noqa: RUF012


class QueryFlag(fields.Boolean):
    """A yes or no in an address's query, where it comes as text."""

    default_error_messages = {"invalid": "This must be yes or no."}  # noqa: RUF012


class Secret(fields.String):
    """Text kept exactly as typed, and never repeated in an error."""

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("must be text.")
        if found := _UNSTORABLE.search(value):
            kind = "a NUL character" if found[0] == "\0" else "broken Unicode (a lone surrogate)"
            raise ValidationError(f"contains {kind}, which cannot be stored.")
        return value


class Text(Secret):
    def __init__(
        self, longest: int, *, shortest: int = 0, lines: bool = False, **options: Any
    ) -> None:
        error = "must be {min} to {max} characters long."
        super().__init__(validate=validate.Length(shortest, longest, error=error), **options)
        self.longest, self.lines = longest, lines

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, *args, **kwargs)
        try:
            return check_text(text, self.longest, lines=self.lines)
        except ValueError as error:
            raise ValidationError(f"{error}.") from None


class Id(fields.UUID):
    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:
        try:
            return str(UUID(value))
        except (ValueError, TypeError, AttributeError):
            raise ValidationError(f"{shown(value)} is not a valid id.") from None


class Moment(fields.DateTime):
    """ISO 8601. Without an offset, the account's time zone supplies one."""

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:
        try:
            moment = datetime.fromisoformat(value)
        except (ValueError, TypeError):
            example = "2026-03-01T19:30:00-05:00"
            raise ValidationError(
                f"{shown(value)} is not a date and time such as {example}."
            ) from None
        _check_year(moment)
        if value.endswith("Z"):
            return moment.replace(tzinfo=clock.OFFSET_UNKNOWN)
        if (offset := moment.utcoffset()) is None:
            return moment
        if abs(offset) > clock.MAX_OFFSET:
            raise ValidationError("the offset must be from -23:59 to +23:59.")
        # The books keep an offset in minutes, so its seconds move to the time: the same instant.
        return clock.at_offset(moment, clock.offset_minutes(moment))


class Day(fields.Date):
    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> date:
        try:
            day = date.fromisoformat(value)
        except (ValueError, TypeError):
            raise ValidationError(f"{shown(value)} is not a date such as 2026-03-01.") from None
        _check_year(day)
        return day


def _check_year(day: date) -> None:
    if not clock.FIRST_YEAR <= day.year <= clock.LAST_YEAR:
        raise ValidationError(f"the year must be from {clock.FIRST_YEAR} to {clock.LAST_YEAR}.")


class DayOrMoment(fields.String):
    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:
        try:
            return date.fromisoformat(value)
        except ValueError:
            # An offset's plus sign reads as a space when a query is not encoded.
            return Moment().deserialize(re.sub(r"(:\d\d) (\d\d:\d\d)$", r"\1+\2", value))


class Zone(Secret):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        name = super()._deserialize(value, *args, **kwargs)
        try:
            return zones.zone_named(name)
        except ValueError as error:
            raise ValidationError(f"{shown(name)} {error}") from error
