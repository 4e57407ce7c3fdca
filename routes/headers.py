"""Headers that every answer carries."""

from flask import Flask, Response

from routes.site import current_home

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'; img-src 'self' blob:"  # a table cuts its cards out of one drawing
)
_HEADERS = (
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
)


def register(app: Flask) -> None:
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    home = current_home()  # its pages ask which of its other addresses work
    others = f"; connect-src 'self' {home.plain_url} {home.secure_url}" if home else ""
    response.headers.extend((("Content-Security-Policy", _POLICY + others), *_HEADERS))
    # Otherwise Back would show an old total, or the books of someone who has signed out.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
