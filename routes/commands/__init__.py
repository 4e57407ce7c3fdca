"""The `fiftytwo` command. Routes may not import the app, so its factory arrives as `obj`."""

import click

from routes.commands.accounts import add_account, list_accounts, reset_password, sign_in_link
from routes.commands.backups import backup, restore
from routes.commands.check import check
from routes.commands.decks import coach, par
from routes.commands.serve import serve
from routes.commands.version import VERSION
from routes.commands.worker import worker


@click.group(
    commands=[
        serve,
        worker,
        par,
        coach,
        backup,
        restore,
        check,
        list_accounts,
        add_account,
        reset_password,
        sign_in_link,
    ]
)
@click.version_option(VERSION, prog_name="Fifty-Two", message="%(prog)s %(version)s")
def cli() -> None:
    """Keep the books for Vegas solitaire."""
