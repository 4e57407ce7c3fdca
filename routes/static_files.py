"""Serving `static/` minified and compressed, at addresses that are cached for good.

Every address holds one digest of the whole folder. So modules import each other by their relative
names, with no build step, and a page never mixes two releases.
"""

import gzip
import hashlib
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path, PurePosixPath

from flask import Flask
from rcssmin import cssmin
from rjsmin import jsmin
from werkzeug import Request, Response
from werkzeug.exceptions import MethodNotAllowed, NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

FOR_GOOD = "max-age=31536000, immutable"
# No charset, which a file takes from its page: headers are a fifth of a first visit.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_MINIFIERS = {".css": cssmin, ".js": jsmin}


def register(app: Flask) -> None:
    """Read the files once, so that an upgrade on disk cannot change what an address gives."""
    folder = Path(app.root_path, "static")
    paths = sorted(path for path in folder.rglob("[!.]*") if path.suffix in _TYPES)
    files = {f"/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}
    prefix = f"/static/{_digest(files)}"
    app.add_url_rule(f"{prefix}/<path:filename>", "static", build_only=True)
    # Mounted beside the app, so that a file takes no turn and has none of a page's headers.
    server = Request.application(partial(_answer, files))
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {prefix: server})  # type: ignore[method-assign]


def _digest(files: Mapping[str, bytes]) -> str:
    """Hash only the files' names and contents, so that every server of a release agrees."""
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()[:10]


def _answer(files: Mapping[str, bytes], request: Request) -> Response:
    if request.path not in files:
        raise NotFound
    if request.method not in ("GET", "HEAD"):
        raise MethodNotAllowed(["GET", "HEAD"])
    suffix = PurePosixPath(request.path).suffix
    is_gzip = bool(request.accept_encodings["gzip"]) and suffix != ".png"
    headers = {"Cache-Control": FOR_GOOD, "Vary": "Accept-Encoding"}
    if is_gzip:
        headers["Content-Encoding"] = "gzip"
    body = _packed(files[request.path], suffix, is_gzip)
    return Response(body, headers=headers, content_type=_TYPES[suffix])


@cache
def _packed(content: bytes, suffix: str, is_gzip: bool) -> bytes:
    if minify := _MINIFIERS.get(suffix):
        content = minify(content)
    return gzip.compress(content, mtime=0) if is_gzip else content
