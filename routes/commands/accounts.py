"""What the server's owner does for people: there is no e-mail in the product."""

import sys
from pathlib import Path

import click

from routes import admission
from routes.commands import addresses
from routes.commands.books import data_option, one_line_errors, open_books, open_existing_books
from routes.commands.gunicorn_options import DEFAULT_HOST, DEFAULT_PORT
from routes.schemas.accounts import Credentials
from routes.schemas.forms import load_form
from services.accounts import accounts, pairing, rate_limits, roster, tokens

_DEFAULT_URL = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian spelling


@click.command("accounts")
@data_option
def list_accounts(data_dir: Path | None) -> None:
    """List the accounts, most recently played first.

    The columns are tab-separated: id, name (empty for a guest), players, deals, last played.
    """
    app, _ = open_existing_books(data_dir)
    with one_line_errors(), app.app_context():
        entries = roster.entries()
    if sys.stdout.isatty():
        click.echo("id\tname\tplayers\tdeals\tlast played", err=True)
    for entry in entries:
        last_played = entry.last_played.isoformat() if entry.last_played else ""
        cells = entry.id, entry.name or "", ",".join(entry.players), str(entry.deals), last_played
        click.echo("\t".join(map(_printable, cells)))


@click.command("sign-in-link")
@click.argument("account_id", metavar="ID")
@data_option
@click.option(
    "--url",
    metavar="URL",
    help=f"The site's address.  [default: where it was last served, or {_DEFAULT_URL}]",
)
def sign_in_link(account_id: str, data_dir: Path | None, url: str | None) -> None:
    """Print a link that signs one device in to the account ID. The server may be running."""
    given = None if url is None else addresses.site(url)
    if url is not None and given is None:
        raise click.ClickException(
            f"--url is {url!r}, and must look like https://example.org or http://192.168.1.5:5252."
        )
    app, settings = open_existing_books(data_dir)
    with one_line_errors(), app.app_context():
        code = pairing.offer(roster.find(account_id))
    link = f"{given or addresses.recorded(settings.data_dir) or _DEFAULT_URL}/join/{code}"
    click.echo(link)
    if sys.stderr.isatty():
        click.echo(addresses.scannable(link), err=True)
    minutes = pairing.LIFETIME.seconds // 60
    click.echo(
        f"The link signs in whoever opens it. It works once, for {minutes} minutes.", err=True
    )


@click.command("reset-password")
@click.argument("name")
@data_option
def reset_password(name: str, data_dir: Path | None) -> None:
    """Give the account NAME a new password. The server may be running."""
    app, _ = open_existing_books(data_dir)
    password = _ask_for_password()
    with one_line_errors(), app.app_context():
        accounts.reset_password(name, password)
        rate_limits.forget(admission.name_key(name))
    click.echo(f"{name} can now sign in with the new password.")


@click.command("add-account")
@click.argument("name")
@data_option
def add_account(name: str, data_dir: Path | None) -> None:
    """Make the account NAME, even while sign-ups are closed."""
    app, settings = open_books(data_dir)
    typed = {"name": name, "password": _ask_for_password()}
    with one_line_errors(), app.app_context():
        tokens.sign_out(accounts.sign_up(**load_form(Credentials(), typed)).token)
    click.echo(f"{name} can now sign in to the books in {settings.books}.")


def _printable(text: str) -> str:
    """A user's text, with a space for whatever could break a column or drive the terminal."""
    plain = "".join(each if each.isprintable() or each in _JOINERS else " " for each in text)
    return plain.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


def _ask_for_password() -> str:
    # Prompted, never an option: a command line lands in the shell's history.
    return str(click.prompt("New password", hide_input=True, confirmation_prompt=True))
