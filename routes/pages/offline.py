"""What lets the front page install, and it and the table open with no network."""

import hashlib
import json
from pathlib import Path

from flask import (
    Blueprint,
    Response,
    current_app,
    jsonify,
    render_template,
    request,
    send_from_directory,
    url_for,
)
from flask_wtf.csrf import generate_csrf

from routes.pages import guide, learn, table
from routes.pages.pad import describe
from solitaire.catalogue import GAMES, KLONDIKE

FELT = "#0b3829"
MANIFEST_SECONDS = 24 * 60 * 60
_SHELL_FILES = (
    *(f"css/{name}.css" for name in ("tokens", "base", "components", "entry", "pad")),
    *(
        f"css/{name}.css"
        for name in ("cards", "guide", "learn", "rivals", "felts", "play-board", "play")
    ),
    *(f"img/{name}.svg" for name in ("cards", "empty", "felt", "icons", "logo")),
    *(f"js/{name}.js" for name in ("entry", "forms", "reconnect")),
    "js/friends/polling.js",
    "js/learn/card.js",
    *(f"js/{folder}/*.js" for folder in ("lib", "own", "pad", "play", "rules")),
)

pages = Blueprint("offline", __name__)


@pages.get("/shell")
def shell() -> str:
    """The pad with no one's books in it, for a phone to cache."""
    setup = {"games": [describe(game) for game in GAMES.values()]}
    return render_template("pad/shell.html", setup=setup)


@pages.get("/shell/table")
def table_shell() -> str:
    """The Klondike table with no one's books in it, for a phone to cache."""
    return table.render(KLONDIKE, None, is_shell=True)


@pages.get("/shell/practice")
def practice_shell() -> str:
    """The same for practice. Its script reads the deal from the address."""
    return table.render(KLONDIKE, None, practice={"rules": KLONDIKE.offered_rules}, is_shell=True)


@pages.get("/no-network")
def no_network() -> str:
    """Stands in for the table, at its address, until the server answers."""
    return render_template("play/no_network.html")


@pages.get("/service-worker.js")
def service_worker() -> Response:
    """Its text changes with any static file or cached page, so that a browser updates it."""
    static = Path(current_app.root_path, "static")
    files = [path for pattern in _SHELL_FILES for path in sorted(static.glob(pattern))]
    # The pages' links hold the digest of every static file.
    kept = shell() + table_shell() + practice_shell() + no_network() + guide.rules() + learn.card()
    release = hashlib.sha256(kept.encode() + guide.deal().data)
    facts = {
        "RELEASE": release.hexdigest()[:16],
        "SHELL": url_for(".shell"),
        "TABLE": url_for(".table_shell"),
        "PRACTICE": url_for(".practice_shell"),
        "NO_NETWORK": url_for(".no_network"),
        "GUIDES": [url_for("guide.rules"), url_for("guide.deal"), url_for("learn.card")],
        "GAME": KLONDIKE.key,
        "USUAL_RULES": {key: game.offered_rules for key, game in GAMES.items()},
        "FILES": [_static(path.relative_to(static).as_posix()) for path in files],
    }
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    body = (static / "js/service-worker.js").read_text(encoding="utf-8")
    return Response(head + body, mimetype="text/javascript")


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        id="/",
        name="Fifty-Two",
        short_name="Fifty-Two",
        description="Keeps the score of Vegas solitaire beside a real deck.",
        start_url=url_for("pad.show", icon=request.args.get("icon")),
        display="standalone",
        background_color=FELT,
        theme_color=FELT,
        icons=[
            {
                "src": url_for(".icon", size=size),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    )
    response.mimetype = "application/manifest+json"
    response.cache_control.max_age = MANIFEST_SECONDS
    return response


@pages.get("/static/img/app-<int:size>.png")
def icon(size: int) -> Response:
    """The manifest's icons have no digest in their address, since a phone keeps it for years."""
    return send_from_directory("static/img", f"app-{size}.png", max_age=MANIFEST_SECONDS)


@pages.get("/csrf-token")
def csrf_token() -> Response:
    """The shell has none of its own. Only this origin's scripts can read the answer."""
    return jsonify(token=generate_csrf())


def _static(name: str) -> str:
    return url_for("static", filename=name)
