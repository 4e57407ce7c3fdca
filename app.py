"""The application factory and the `fiftytwo` command."""

from datetime import timedelta
from pathlib import Path

from flask import Flask
from whitenoise import WhiteNoise

from models import database
from routes import api, auth, bodies, errors, headers, health, pages
from routes.commands import cli
from settings import Settings

ROOT = Path(__file__).resolve().parent


def create_app(settings: Settings | None = None) -> Flask:
    """Build the app. It does not migrate: `fiftytwo serve` does that once, before forking."""
    settings = settings or Settings.from_environment()
    app = Flask("fiftytwo", root_path=str(ROOT), instance_path=str(settings.data_dir))
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=settings.secret_key,
        SQLALCHEMY_DATABASE_URI=settings.database_url,
        SESSION_COOKIE_NAME="fiftytwo",
        SESSION_COOKIE_SAMESITE="Lax",
        # A slow answer that rewrote the cookie could undo a sign-in made meanwhile.
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        WTF_CSRF_TIME_LIMIT=None,  # a page stays open all evening
        WTF_CSRF_CHECK_DEFAULT=False,  # routes.auth decides which requests need it
    )
    database.connect(app)
    for part in (bodies, auth, headers, health, api, pages, errors):
        part.register(app)
    app.wsgi_app = WhiteNoise(  # type: ignore[method-assign]
        app.wsgi_app, root=ROOT / "static", prefix="static", max_age=0, allow_all_origins=False
    )
    return app


def main() -> None:
    cli(obj=create_app, prog_name="fiftytwo")


if __name__ == "__main__":
    main()
