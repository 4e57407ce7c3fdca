"""The application factory and the `fiftytwo` command."""

import gc
from pathlib import Path
from typing import Any

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from models import database
from routes import (
    api,
    auth,
    bodies,
    compression,
    errors,
    headers,
    health,
    logs,
    pages,
    static_files,
    turns,
)
from routes.commands import cli
from routes.cookies import Cookies
from settings import Settings

ROOT = Path(__file__).resolve().parent


class FiftyTwo(Flask):
    session_interface = Cookies()

    def log_exception(self, exc_info: Any) -> None:
        self.logger.error("Fault in %s", logs.route(), exc_info=exc_info)


def create_app(settings: Settings | None = None) -> Flask:
    """Build the app. It touches no database: `routes.commands.books.prepare` does, before
    forking.
    """
    settings = settings or Settings.from_environment()
    app = FiftyTwo(
        "fiftytwo", root_path=str(ROOT), instance_path=str(settings.data_dir), static_folder=None
    )
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=settings.secret_key,
        SQLALCHEMY_DATABASE_URI=settings.database_url,
        WTF_CSRF_TIME_LIMIT=None,  # a page stays open all evening
        WTF_CSRF_CHECK_DEFAULT=False,  # routes.auth decides which requests need it
    )
    database.connect(app)
    for part in (compression, logs, bodies, turns, auth, headers, health, api, pages, errors):
        part.register(app)
    static_files.register(app)
    if settings.proxies:  # only when told to: anyone can send these headers
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
    return app


def main() -> None:
    gc.freeze()  # what is imported stays, so neither a collection nor the exit need walk it
    gc.set_threshold(20_000)  # or a large import spends a third of its time walking its own deals
    cli(obj=create_app, prog_name="fiftytwo")


if __name__ == "__main__":
    main()
