"""Flask's JSON answers, written by orjson in a fraction of the time."""

import codecs
import json
from typing import Any

import orjson
from flask.json.provider import DefaultJSONProvider

_AS_FLASK_DOES = (
    orjson.OPT_SORT_KEYS | orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_PASSTHROUGH_DATACLASS
)
_OF_AN_ANSWER = {"separators": (",", ":")}


class QuickJSON(DefaultJSONProvider):
    def dumps(self, obj: Any, **options: Any) -> str:
        if options != _OF_AN_ANSWER:
            return super().dumps(obj, **options)
        try:
            text = orjson.dumps(obj, self.default, _AS_FLASK_DOES).decode()
        except orjson.JSONEncodeError:  # such as a huge number, or a lone surrogate
            return super().dumps(obj, **options)
        # Answers are in ASCII, so they read the same whatever charset a program assumes.
        return text.encode("ascii", "fiftytwo.json").decode()


def _escape(error: Any) -> tuple[str, int]:
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("fiftytwo.json", _escape)
