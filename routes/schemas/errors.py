"""What a refusal can carry."""

from marshmallow import fields

from routes.schemas.imports import Layout
from services.errors import Code


class Error(Layout):
    """A refused import also says how the file was read."""

    code = fields.String(
        required=True,
        metadata={"description": "A stable word to act on.", "examples": [*map(str, Code)]},
    )
    message = fields.String(required=True)
    reason = fields.String(
        metadata={"description": "The message without the API's names, where it has any."}
    )
    field = fields.String(metadata={"description": "The input at fault, where there is one."})
    lapsed = fields.Boolean(
        metadata={"description": "With signed_out: the cookie's sign-in was ended from elsewhere."}
    )
    retry_after = fields.Integer(
        metadata={"description": "With 429 and `busy`: the seconds to wait."}
    )
    revision = fields.Integer(metadata={"description": "With 409: the playthrough's revision."})
    request_id = fields.UUID(
        allow_none=True, metadata={"description": "With 409: the request that made that revision."}
    )
    playthrough_id = fields.UUID(metadata={"description": "With 409: the deal that is open."})
    problems = fields.List(fields.Dict(), metadata={"description": "An import's faulty rows."})
    option = fields.String(metadata={"description": "With choice_needed: the one to give."})
    date_orders = fields.List(
        fields.String(), metadata={"description": "With ambiguous_dates: those that fit."}
    )
