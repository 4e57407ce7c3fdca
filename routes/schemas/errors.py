"""What a refusal can carry."""

from marshmallow import fields

from routes.schemas.imports import Layout


class Error(Layout):
    """A refused import also says how the file was read."""

    message = fields.String(required=True)
    field = fields.String(metadata={"description": "The input at fault, where there is one."})
    retry_after = fields.Integer(metadata={"description": "With 429: the seconds to wait."})
    revision = fields.Integer(metadata={"description": "With 409: the playthrough's revision."})
    playthrough_id = fields.UUID(metadata={"description": "With 409: the deal that is open."})
    problems = fields.List(fields.Dict(), metadata={"description": "An import's faulty rows."})
