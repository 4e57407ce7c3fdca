"""Logs with a request id. They name routes and never addresses, which can hold a secret code."""

import logging
import re
import secrets
import time

from flask import Flask, Response, g, has_request_context, request
from flask.logging import default_handler

HEADER = "X-Request-ID"
_PLAIN_ID = re.compile(r"[A-Za-z0-9-]{8,64}")

logger = logging.getLogger("fiftytwo")


def register(app: Flask) -> None:
    app.logger.removeHandler(default_handler)
    app.logger.setLevel(app.config["SETTINGS"].log_level)
    handler = logging.StreamHandler()
    handler.addFilter(_add_request_id)
    handler.setFormatter(
        logging.Formatter("%(asctime)s %(levelname)s [%(request_id)s] %(message)s")
    )
    logging.basicConfig(handlers=[handler])
    app.before_request(_begin)
    app.after_request(_finish)


def route() -> str:
    return f"{request.method} {request.url_rule or '(no route)'}"


def _add_request_id(record: logging.LogRecord) -> bool:
    record.request_id = g.get("request_id", "-") if has_request_context() else "-"
    return True


def _begin() -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    g.request_id = given if _PLAIN_ID.fullmatch(given) else secrets.token_hex(8)
    g.began = time.perf_counter()


def _finish(response: Response) -> Response:
    if "request_id" in g:
        response.headers[HEADER] = g.request_id
        status = response.status_code
        level = logging.WARNING if status >= 500 or status == 429 else logging.INFO
        if logger.isEnabledFor(level):
            logger.log(
                level, "%s %d %.0f ms", route(), status, (time.perf_counter() - g.began) * 1000
            )
    return response
