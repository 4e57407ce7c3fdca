"""Run under your own gunicorn, tuned as `fiftytwo serve` is. From the checkout:

    gunicorn -c deploy/gunicorn.conf.py

gunicorn's own flags, such as --bind and --workers, override what is set here.
"""

from typing import Any

from routes.commands.books import prepare
from routes.commands.gunicorn_options import DEFAULT_HOST, DEFAULT_PORT, OPTIONS

globals().update(OPTIONS)
wsgi_app = "app:create_app()"
bind = f"{DEFAULT_HOST}:{DEFAULT_PORT}"
loglevel = "info"


def on_starting(arbiter: Any) -> None:
    """Migrate once, before any worker is forked."""
    prepare(arbiter.app.wsgi())
