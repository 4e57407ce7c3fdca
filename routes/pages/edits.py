"""An edit form that may have stood open while its row was changed somewhere else.

The form carries the text that each field was opened with (`forms.opened_with`). A field left as
it was is not saved, and one changed both here and elsewhere is refused, showing both values.
"""

import json
from collections.abc import Callable, Container, Mapping
from http import HTTPStatus
from typing import Any

from flask import request
from marshmallow import Schema
from werkzeug import Response

from models.columns import HasTerms
from routes import wording
from routes.pages.filters import amount
from routes.pages.forms import FormState, refuse, show_again
from routes.schemas.forms import load_form
from services.errors import Conflict, Refusal

OPENED_WITH = "opened_with"
STAKES = ("buy_in_cents", "per_card_cents", "win_payout_cents")


class ChangedElsewhere(Conflict):
    """A field was changed both in this form and, since it was opened, somewhere else."""


class Edit:
    """The form in the present request. One without `opened_with` saves every field.

    The fields in `relied_on` count as typed even if they were left alone.
    """

    def __init__(self, relied_on: Container[str] = ()) -> None:
        self._opened = _opened_with()
        self._stored: Mapping[str, str] = {}
        self.typed = {
            name: text
            for name, text in request.form.items()
            if name in relied_on or (name != OPENED_WITH and _tidy(text) != self._opened.get(name))
        }

    def check(self, stored: Mapping[str, str]) -> None:
        """Compare with the fields' text as it would be shown now."""
        self._stored = {name: _tidy(text) for name, text in stored.items()}
        if self._clashes:
            raise ChangedElsewhere(
                "This was changed somewhere else while the form was open, so nothing was saved. "
                "Save again to use what is here, or leave the page to keep it as it is."
            )

    def changes(self, schema: Schema, stored: Mapping[str, str]) -> Any:
        """Load the fields that were changed in this form, and `check` them."""
        changes = load_form(schema, self.typed)
        self.check(stored)
        return changes

    def refuse(self, key: str, refusal: Refusal, page: Callable[[], str]) -> Response:
        """Show the form again. After a clash it is as it stands now, with what was typed on top."""
        if not isinstance(refusal, ChangedElsewhere):
            return refuse(key, refusal, page)
        errors = {
            name: f"It is now {_said(name, self._stored[name])}. "
            f"This form has {_said(name, self.typed[name])}."
            for name in self._clashes
        }
        typed = {**self._stored, **self.typed, OPENED_WITH: json.dumps(self._stored)}
        form = FormState(key, True, typed, errors, refusal.message)
        return show_again(form, page, HTTPStatus.CONFLICT)

    @property
    def remark(self) -> str:
        """For the notice after saving: the changes made elsewhere, which were left standing."""
        return "".join(
            f" {wording.label(name)} had been changed elsewhere from "
            f"{_said(name, self._opened[name])} to {_said(name, self._stored[name])}, and stays so."
            for name in self._changed_elsewhere
            if name not in self.typed and name in request.form
        )

    @property
    def _changed_elsewhere(self) -> list[str]:
        return [name for name, now in self._stored.items() if self._opened.get(name, now) != now]

    @property
    def _clashes(self) -> list[str]:
        return [
            name
            for name in self._changed_elsewhere
            if name in self.typed and _tidy(self.typed[name]) != self._stored[name]
        ]


def terms_fields(name: str, row: HasTerms) -> dict[str, str]:
    """The text that a session's or a sitting's form opens with."""
    cents = {field: getattr(row, field) for field in (*STAKES, "stop_loss_cents", "goal_cents")}
    amounts = {field: "" if each is None else amount(each) for field, each in cents.items()}
    return {"name": name, "rules": row.rules, **amounts}


def _opened_with() -> dict[str, str]:
    try:
        opened = json.loads(request.form.get(OPENED_WITH, ""))
    except (ValueError, RecursionError):
        return {}
    fields = opened if isinstance(opened, dict) else {}
    return {name: _tidy(text) for name, text in fields.items() if isinstance(text, str)}


def _tidy(text: str) -> str:
    """A browser sends every line break as CRLF."""
    return "\n".join(text.strip().splitlines()).encode(errors="replace").decode()


def _said(name: str, text: str) -> str:
    if not text.strip():
        return "blank"
    if name == "won":
        return "won" if text == "1" else "lost"
    # Cut short, because a notice travels in the cookie.
    short = text if len(text) <= 200 else text[:200] + "…"
    return f"“{short}”" if any(map(str.isalpha, text)) else short
