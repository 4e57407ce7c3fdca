"""What the commands that touch the books share: the `--data` option, and opening them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from flask import Flask
from sqlalchemy.exc import DBAPIError

from services.errors import Refusal
from services.storage import cookie_key, file_permissions, files, migrating
from settings import Settings, SettingsError

data_option = click.option(
    "--data",
    "data_dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder that holds the books.  [default: FIFTYTWO_DATA, or your user data folder]",
)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Report a fault that the operator can mend as a message, without a traceback."""
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from refusal
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise click.ClickException(f"Cannot use the database: {cause}") from error
    except ModuleNotFoundError as error:
        if error.name != "psycopg":
            raise
        remedy = f"{sys.executable} -m pip install 'psycopg[binary]'"
        raise click.ClickException(f"DATABASE_URL needs a driver. Run: {remedy}") from error
    except (SettingsError, OSError) as error:
        raise click.ClickException(str(error)) from error


def build_app(data_dir: Path | None, *, make_folder: bool = True) -> tuple[Flask, Settings]:
    create_app: Callable[[Settings], Flask] = click.get_current_context().obj
    with one_line_errors():
        settings = Settings.from_environment(data_dir, make_folder=make_folder)
        file_permissions.tighten(settings.data_dir)
        return create_app(settings), settings


def prepare(app: Flask) -> None:
    """Bring the database up to date and take its cookie key. It is safe to fork afterwards."""
    # gunicorn builds its app without `build_app`.
    file_permissions.tighten(app.config["SETTINGS"].data_dir)
    with app.app_context():
        migrating.migrate()
        app.secret_key = cookie_key.agree_on(app.config["SETTINGS"].secret_key)


def open_books(data_dir: Path | None) -> tuple[Flask, Settings]:
    app, settings = build_app(data_dir)
    with one_line_errors():
        prepare(app)
    return app, settings


def open_existing_books(data_dir: Path | None) -> tuple[Flask, Settings]:
    """Open the books for a command that has no use for empty ones in a mistyped folder."""
    app, settings = build_app(data_dir, make_folder=False)
    with one_line_errors():
        with app.app_context():
            files.existing_live_file()
        prepare(app)
    return app, settings
