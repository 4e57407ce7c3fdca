"""The books' pages, in each game's own words."""

import re

import pytest

from solitaire.catalogue import GAMES


def table(visitor, game):
    return visitor.open(f"/?game={game}")


def from_paper(visitor, game, counts):
    return visitor.open(f"/paper?game={game}").press("Save the evening", counts=counts)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_goes_through_every_page(visitor, game):
    count = game.count
    worst = count.high if count.fewer_is_better else count.low
    assert table(visitor, game.key).text("label[for=cards]") == count.label
    visitor.press("Log deal", cards=worst)
    verdict = {} if game.rules[game.offered_rules].count_settles_win else {"won": "1"}
    visitor.press("Log deal", cards=count.best, **verdict)
    assert visitor.status == 200
    deal = visitor.page.select_one("td.action a")["href"]
    visitor.open_last_session()
    assert visitor.text("#best").replace("\N{MINUS SIGN}", "-").startswith(f"{count.best} ")
    assert bool(visitor.page.select("[name=win_payout_cents]")) == game.takes_stakes
    session = visitor.open("/history").page.select_one(".table-link")["href"]
    for path in (f"/?game={game.key}", session, deal, "/history", "/stats"):
        text = visitor.open(path).text("main")
        assert visitor.status == 200
        assert game.name in text, path
        assert game.wagers or not re.search(r"\$\d", text), path
    assert "50%" in visitor.text("#figures")
    assert visitor.open(deal).press("Save deal").page.select_one("[name=game]")["value"] == game.key


def test_golf_starts_a_new_card_every_nine_holes(visitor):
    from_paper(visitor, "golf", "5 5 5 5 5 5 5 5 -2 7 4")
    assert [caption.text for caption in visitor.page.select("#rounds caption")] == [
        "Round 2: 11, 1 over par after 2 holes. Par is 45.",
        "Round 1: 38, 7 under par. Par is 45.",
    ]
    assert visitor.total == "11 strokes"
    figures = visitor.open("/stats?game=golf").page.select("#scores dd")
    assert [figure.text for figure in figures[2:]] == ["38", "38.0"]


def test_strict_pyramid_asks_won_or_lost_only_at_zero(visitor):
    visitor.open("/sessions/new?game=pyramid").press("Start session", rules="strict")
    assert visitor.press("Log deal", cards=0).status == 422
    assert visitor.press("Log deal", cards=0, won="0").total == "0 wins"
    assert visitor.follow("td.action a").press("Save deal", won="1").total == "1 win"
    assert visitor.follow("td.action a").press("Save deal", cards=3).total == "0 wins"
    visitor.press("Start session", rules="relaxed")
    assert visitor.press("Log deal", cards=0).total == "1 win"
    assert from_paper(visitor, "pyramid", "0 0 4").total == "2 wins"


@pytest.mark.parametrize(("wager", "total"), [("Traditional", "+$450"), ("Casino", "+$208")])
def test_canfield_offers_both_its_stakes(visitor, wager, total):
    visitor.open("/sessions/new?game=canfield").press("Start session", wager=wager)
    assert visitor.press("Log deal", cards=52).total == total


def test_a_second_number_is_noted_and_cleared_on_the_deals_page(visitor):
    table(visitor, "freecell").press("Log deal", cards=52)
    assert "Moves: 91" in visitor.follow("td.action a").press("Save deal", extra=91).text("tbody")
    assert "91.0" in visitor.open("/stats").text("#scores")
    table(visitor, "freecell").follow("td.action a").press("Save deal", extra="")
    assert "Moves" not in visitor.text("tbody")


def test_a_game_for_no_money_leaves_the_default_figures_alone(guest):
    def figures():
        guest.open("/stats")
        return [guest.text(part) for part in ("#total", "#figures", "#records", "#bankroll")]

    before = figures()
    from_paper(guest, "spider", "8 8 3")
    assert figures() == before
    assert "Spider 6.3 runs a deal 3 2" in guest.text("#by-game")
    from_paper(guest, "canfield", "1")
    assert (
        guest.open("/history").text("#covers")
        == "The money covers Klondike, Canfield, over all time."
    )
