"""A program written against a release keeps working. Additions pass; anything else fails here."""

from tests.released.folders import FULL_RELEASES, each_of, having, read
from tests.released.interface import addresses, commands, environment, files, openapi, python_names
from tests.support.server import ROOT

of_every_release = each_of(FULL_RELEASES)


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


@each_of(having("python-names.json"))
def test_its_python_names_take_the_same_arguments(release):
    assert list(python_names.breaks(read(release / "python-names.json"))) == []


@of_every_release
def test_its_deployment_files_and_scripts_are_there(release):
    assert list(files.breaks(read(release / "files.json"), ROOT)) == []
