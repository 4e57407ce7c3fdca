from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from routes.commands.network import likeliest_first

serve = import_module("routes.commands.serve")


def test_the_home_network_comes_before_virtual_ones():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth1", "169.254.3.3"),
        ("eth0", "10.0.0.5"),
        ("wlan0", "192.168.1.20"),
    ]
    assert likeliest_first(adapters) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


def test_only_a_server_open_to_the_network_prints_its_address_and_a_code(monkeypatch):
    monkeypatch.setattr(serve, "network_addresses", lambda: ["192.168.1.20"])

    def greeting(host):
        listener = SimpleNamespace(getsockname=lambda: (host, 5252))
        settings = SimpleNamespace(data_dir=Path("books"))
        return serve._greeting(listener, settings, serve._network_urls(listener))

    assert "http://192.168.1.20:5252" in greeting("0.0.0.0")
    assert "█" in greeting("0.0.0.0")
    assert "192.168" not in greeting("127.0.0.1")
