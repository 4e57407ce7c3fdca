"""`fiftytwo serve`: migrate, then run gunicorn until stopped."""

import errno
import socket
from pathlib import Path

import click
from flask import Flask
from gunicorn.app.base import BaseApplication

from routes.commands.books import data_option, open_books
from routes.commands.gunicorn_options import DEFAULT_HOST, DEFAULT_PORT, OPTIONS
from settings import Settings

MAX_WORKERS = 64


class Gunicorn(BaseApplication):  # type: ignore[misc]  # gunicorn ships no types
    """Runs an app that is already built, in this process."""

    def __init__(self, app: Flask, options: dict[str, object]) -> None:
        self._app = app
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


@click.command(context_settings={"show_default": True})
@click.option("--host", default=DEFAULT_HOST, help="0.0.0.0 lets your network's phones in.")
@click.option(
    "--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@data_option
@click.option(
    "--workers",
    default=OPTIONS["workers"],
    type=click.IntRange(1, MAX_WORKERS),
    help="Web processes.",
)
def serve(host: str, port: int, data_dir: Path | None, workers: int) -> None:
    """Migrate the database, then serve until stopped."""
    # The port comes first: a second start must not migrate the books under a running server.
    with _bind(host, port) as listener:
        app, settings = open_books(data_dir)
        greeting = _greeting(listener, settings)
        options = OPTIONS | {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "when_ready": lambda _arbiter: click.echo(greeting),
        }
    Gunicorn(app, options).run()


def _bind(host: str, port: int) -> socket.socket:
    """Take the port here, since gunicorn would retry a taken one for five noisy seconds."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host.strip("[]"), port, family, socket.SOCK_STREAM)[0][4]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise click.ClickException(f"--host {host!r} is not a known name or address.") from error
    except OSError as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use. Choose another with --port.",
            errno.EACCES: f"You may not listen on port {port}. Choose another with --port.",
            errno.EADDRNOTAVAIL: f"--host {host!r} is not an address of this machine.",
        }
        fallback = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise click.ClickException(causes.get(error.errno, fallback)) from error


def _greeting(listener: socket.socket, settings: Settings) -> str:
    host, port = listener.getsockname()[:2]
    # A wildcard is no address that a browser can open.
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    url = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    lines = [f"Fifty-Two is at {url}"]
    if local != host:
        lines.append(f"Other devices reach it at this machine's network address, port {port}.")
    lines.append(f"Its data folder is {settings.data_dir}. Press Ctrl-C to stop.")
    return "\n".join(lines)
