import pytest

from solitaire.decks import format_cards, numbered_deck
from tests.support.api import PASSWORD


def stacked(visitor):
    return [use["href"][-2:] for use in visitor.page.select("#stacking use")]


@pytest.mark.parametrize("query", ["number=617", f"deck={format_cards(numbered_deck(617))}"])
def test_a_given_deal_says_how_to_stack_it(visitor, query):
    assert stacked(visitor.open(f"/dealing?{query}")) == [str(card) for card in numbered_deck(617)]


def test_a_shuffled_deal_has_steps_and_nothing_to_stack(visitor):
    assert len(visitor.open("/dealing?number=&deck=").page.select("#steps svg")) == 8
    assert stacked(visitor) == []


@pytest.mark.parametrize(
    ("query", "cause"),
    [("number=0", "out of range"), ("deck=AS", "not a whole deck"), ("number=1&deck=AS", "both")],
)
def test_a_bad_deal_is_explained_beside_its_field(visitor, query, cause):
    assert visitor.open(f"/dealing?{query}").status == 422
    assert cause in visitor.text("details[open] .field-error")


@pytest.mark.parametrize("path", ["/rules", "/dealing"])
def test_the_game_is_chosen_by_its_key(visitor, path):
    assert visitor.open(f"{path}?game=klondike").text("h1").endswith("Klondike")
    assert "no game 'chess'" in visitor.open(f"{path}?game=chess").text("main")


def test_an_online_deal_gives_its_deck_only_once_it_is_over(api, visitor):
    table = api.post("/playthroughs", {}, 201)
    session_id = api.get("/sessions")[0]["id"]
    visitor.open("/account").press("Sign in", name="Ann", password=PASSWORD)
    visitor.open(f"/sessions/{session_id}").follow(".action a")
    assert not visitor.page.select("a[href*='deck=']")
    deck = api.post(f"/playthroughs/{table['id']}/end", {"revision": 0})["deck"]
    visitor.open(f"/sessions/{session_id}").follow(".action a").follow("a[href*='deck=']")
    assert stacked(visitor) == deck.split()
