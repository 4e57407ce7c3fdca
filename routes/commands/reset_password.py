"""`fiftytwo reset-password`: with no e-mail in the product, this is the way back in."""

from pathlib import Path

import click

from routes.commands.books import data_option, one_line_errors, open_books
from services import accounts


@click.command("reset-password")
@click.argument("name")
@data_option
def reset_password(name: str, data_dir: Path | None) -> None:
    """Give the account NAME a new password. The server may be running."""
    app, _ = open_books(data_dir)
    # Prompted, never an option: a command line lands in the shell's history.
    password = click.prompt("New password", hide_input=True, confirmation_prompt=True)
    with one_line_errors(), app.app_context():
        accounts.reset_password(name, password)
    click.echo(f"{name} can now sign in with the new password.")
