from pathlib import Path

import pytest

from routes import network
from routes.certificates import Authority
from routes.commands.greeting import greeting
from routes.network import likeliest_first
from routes.site import EVERYWHERE, Home, Site


def test_the_home_network_comes_before_virtual_ones():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth1", "169.254.3.3"),
        ("eth0", "10.0.0.5"),
        ("wlan0", "192.168.1.20"),
    ]
    assert likeliest_first(adapters) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


@pytest.fixture
def greet(monkeypatch, tmp_path):
    """What a server would print. Nothing is bound."""
    monkeypatch.setattr(network, "network_addresses", lambda: ["192.168.1.20"])

    def greet(host, *, at_home=False, is_name_chosen=False, enclosure=None):
        monkeypatch.setattr(network, "enclosure", lambda: enclosure)
        home = Home("den.local", is_name_chosen, 5252, 5253, Authority(tmp_path, "den.local"))
        return greeting(Site(host, 5252, home if at_home else None), Path("books"))

    return greet


def test_only_a_server_open_to_the_network_prints_its_address_and_a_code(greet):
    assert "http://192.168.1.20:5252" in greet(EVERYWHERE)
    assert "█" in greet(EVERYWHERE)
    assert "192.168" not in greet("127.0.0.1")


def test_a_home_server_prints_a_code_for_its_set_up_page(greet):
    printed = greet(EVERYWHERE, at_home=True)
    assert "http://192.168.1.20:5252/home" in printed
    assert "https://den.local:5253" in printed
    assert "█" in printed


@pytest.mark.parametrize("at_home", [False, True])
@pytest.mark.parametrize("remedy", [network.IN_WSL, network.IN_CONTAINER], ids=["WSL", "container"])
def test_an_address_that_no_phone_can_reach_gets_a_remedy_and_no_code(greet, remedy, at_home):
    printed = greet(EVERYWHERE, at_home=at_home, enclosure=remedy)
    assert remedy in printed
    assert "█" not in printed
    assert "192.168" not in printed


def test_the_remedies_for_a_container_bring_the_code_back(greet):
    inside = {"at_home": True, "enclosure": network.IN_CONTAINER}
    assert "http://den.local:5252/home" in greet(EVERYWHERE, is_name_chosen=True, **inside)
    assert "http://192.168.1.20:5252/home" in greet("192.168.1.20", **inside)


@pytest.mark.parametrize(
    ("kernel", "mode", "is_contained", "found"),
    [
        ("6.1.0-18-amd64", "", False, None),
        ("6.1.0-18-amd64", "", True, network.IN_CONTAINER),
        ("5.15.153.1-microsoft-standard-WSL2", "nat", False, network.IN_WSL),
        ("5.15.153.1-microsoft-standard-WSL2", "", False, network.IN_WSL),
        ("5.15.153.1-microsoft-standard-WSL2", "mirrored", False, None),
        ("4.4.0-19041-Microsoft", "", False, None),
    ],
    ids=["Linux", "Docker", "WSL 2", "an older WSL 2", "mirrored", "WSL 1"],
)
def test_what_hides_this_machine(monkeypatch, tmp_path, kernel, mode, is_contained, found):
    monkeypatch.delenv("container", raising=False)
    monkeypatch.setattr(network, "_CONTAINER_MARKS", [tmp_path] if is_contained else [])
    monkeypatch.setattr(network.platform, "release", lambda: kernel)
    monkeypatch.setattr(network, "_answer_of", lambda *_: mode)
    assert network.enclosure.__wrapped__() == found


@pytest.mark.parametrize("name", ["den.local", "a-1.home.arpa", "pi.den.lan", "x.internal"])
def test_a_name_that_cannot_be_public_is_taken(name):
    assert network.is_private_name(name)


@pytest.mark.parametrize(
    "name",
    ["example.com", "local", ".local", "home.arpa", "*.local", "a b.local", "../a.lan", "10.0.0.5"],
)
def test_any_other_name_is_not(name):
    assert not network.is_private_name(name)
