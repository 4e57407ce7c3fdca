from uuid import uuid4

import pytest
import requests

from tests.support.client import PASSWORD, Client
from tests.support.server import run_command

NEW_PASSWORD = "four kings and an ace"


@pytest.fixture
def name(server):
    name = f"forgetful-{uuid4().hex[:8]}"
    Client.sign_up(server.url, name)
    return name


def reset(server, name, password):
    typed = f"{password}\n{password}\n"
    return run_command("reset-password", name, "--data", server.data_dir, typed=typed)


def signs_in(server, name, password):
    answer = requests.post(f"{server.url}/api/v1/tokens", json={"name": name, "password": password})
    return answer.status_code == 201


def test_the_new_password_replaces_the_old_while_the_server_runs(server, name):
    result = reset(server, name, NEW_PASSWORD)

    assert result.returncode == 0, result.stderr
    assert signs_in(server, name, NEW_PASSWORD)
    assert not signs_in(server, name, PASSWORD)


def test_a_short_password_changes_nothing(server, name):
    result = reset(server, name, "x")

    assert result.returncode == 1
    assert "characters" in result.stderr.partition("Error: ")[2]
    assert signs_in(server, name, PASSWORD)


def test_an_unknown_account_is_named(server):
    result = reset(server, "nobody-at-all", NEW_PASSWORD)

    assert result.returncode == 1
    assert "nobody-at-all" in result.stderr.partition("Error: ")[2]
