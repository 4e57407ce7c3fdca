"""A program that follows a release's user docs keeps working. Additions pass."""

from pkgutil import resolve_name

import pytest

from tests.released.folders import FULL_RELEASES, each_of, read
from tests.released.interface import addresses, commands, environment, files, openapi
from tests.support.server import ROOT

of_every_release = each_of(FULL_RELEASES)
PYTHON_NAMES = [
    # "Adding a game" in docs/games.md, whose example tests/pages/test_games.py runs.
    "solitaire.building:IN_SUIT",
    "solitaire.building:ONE_SUIT_RUN",
    "solitaire.games.freecell:FREECELL",
    "solitaire.columns:ColumnGame.places",
    "solitaire.refereed:Refereed",
    "solitaire.layout:Layout",
    "solitaire.game:Game",
    "solitaire.catalogue:GAMES",
    "solitaire.guides:GUIDES",
    "solitaire.guides:Guide",
    # What an operator's copy of deploy/gunicorn.conf.py imports.
    "app:create_app",
    "routes.commands.books:one_line_errors",
    "routes.commands.books:prepare",
    "routes.commands.gunicorn_options:DEFAULT_HOST",
    "routes.commands.gunicorn_options:DEFAULT_PORT",
    "routes.commands.gunicorn_options:OPTIONS",
]


@of_every_release
def test_its_requests_are_accepted_and_answered(release, app):
    assert list(openapi.breaks(read(release / "openapi.json"), openapi.describe(app))) == []


@of_every_release
def test_its_commands_take_the_same_flags(release):
    assert list(commands.breaks(read(release / "commands.json"), commands.describe())) == []


@of_every_release
def test_its_pages_keep_their_addresses(release, app):
    assert list(addresses.breaks(read(release / "addresses.json"), app)) == []


@of_every_release
def test_its_settings_mean_the_same(release):
    assert list(environment.breaks(read(release / "environment.json"))) == []


@pytest.mark.parametrize("name", PYTHON_NAMES)
def test_a_python_name_that_users_were_shown_is_there(name):
    assert resolve_name(name)


@of_every_release
def test_its_deployment_files_are_there(release):
    assert list(files.breaks(read(release / "files.json"), ROOT)) == []
