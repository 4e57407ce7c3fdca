"""The browser's cookie, which is a guest's only way back to their scores.

Browsers share a host's cookies among all its ports. So each server names its own after its key,
and writes no other.
"""

import hmac
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import cast

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer

LIFETIME = timedelta(days=400)  # the longest that browsers allow
_SHARED_NAME = "fiftytwo"  # browsers still hold cookies from when all servers used this


class Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Read this server's cookie, or else take over the one that came before it."""
        own = _name(app.secret_key, request.is_secure)
        for name in (own, _name(app.secret_key, False), _SHARED_NAME):
            if text := request.cookies.get(name):
                with suppress(BadSignature):
                    # Its age is not checked, since this machine's clock may be wrong.
                    session = self.session_class(self._signer(app).loads(text))
                    session.modified = name != own
                    return session
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Write the cookie only if it has changed: a slow answer must not undo a sign-in."""
        if session.accessed:
            response.vary.add("Cookie")
        if session.modified:
            response.set_cookie(
                _name(app.secret_key, request.is_secure),
                self._signer(app).dumps(dict(session)),
                max_age=LIFETIME if session.permanent else None,
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )

    def _signer(self, app: Flask) -> URLSafeTimedSerializer:
        return cast(URLSafeTimedSerializer, self.get_signing_serializer(app))


@cache
def _name(key: str, is_secure: bool) -> str:
    """HTTPS has a name of its own, since a Secure cookie blocks a plain one of the same name."""
    server = hmac.digest(key.encode(), b"cookie name", "sha256")[:5].hex()
    return f"fiftytwo-{server}{'-https' if is_secure else ''}"
