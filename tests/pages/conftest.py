import pytest

from routes import network
from routes.site import EVERYWHERE, Site
from tests.pages.visitor import Visitor


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def guest(visitor):
    """Has logged 7, 11 and 52 cards: +$194."""
    visitor.log(7, 11, 52)
    return visitor


@pytest.fixture
def on_the_network(app, monkeypatch):
    """The app believes that it listens at a home network's address. Nothing is bound or sent."""
    monkeypatch.setattr(network, "network_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setattr(network, "enclosure", lambda: None)
    app.config["SITE"] = Site(EVERYWHERE, 5252)
