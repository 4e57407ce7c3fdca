import pytest

from tests.pages.visitor import Visitor


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def guest(visitor):
    """Has logged 7, 11 and 52 cards: +$194."""
    visitor.log(7, 11, 52)
    return visitor
