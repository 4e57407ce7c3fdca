"""Run under your own gunicorn, tuned as `fiftytwo serve` is. From the checkout:

    gunicorn -c deploy/gunicorn.conf.py

gunicorn's own flags, such as --bind and --workers, override what is set here.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from click import ClickException

from app import create_app
from routes.commands.books import one_line_errors, prepare
from routes.commands.gunicorn_options import DEFAULT_HOST, DEFAULT_PORT, OPTIONS

globals().update(OPTIONS)
wsgi_app = "app:create_app()"
bind = f"{DEFAULT_HOST}:{DEFAULT_PORT}"
loglevel = "info"


@contextmanager
def _stopping_with_one_line() -> Iterator[None]:
    try:
        with one_line_errors():
            yield
    except ClickException as error:
        sys.exit(f"Error: {error.message}")


def on_starting(arbiter: Any) -> None:
    """Migrate once, before any worker is forked."""
    with _stopping_with_one_line():
        prepare(arbiter.app.wsgi())


# Try the settings here, since gunicorn would bury a bad one in a traceback.
with _stopping_with_one_line():
    create_app()
