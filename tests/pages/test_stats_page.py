import pytest

from routes.pages.filters import percent
from tests.pages.visitor import Visitor
from tests.support.api import PASSWORD


@pytest.fixture
def ann(app, api):
    """The browser of the account that `api` writes to."""
    return Visitor(app).open("/account").press("Sign in", name="Ann", password=PASSWORD)


def rows(visitor, section):
    found = visitor.page.select(f"#{section} tbody tr")
    return [[cell.text for cell in row(["th", "td"])] for row in found]


def test_a_newcomer_is_offered_a_start(visitor):
    assert "No deals yet" in visitor.open("/stats").text(".empty")
    assert visitor.open("/history").follow("a[href='/import']").text("h1") == "Import a history"


def test_three_deals(guest):
    guest.open("/stats")
    assert (guest.total, guest.text("#verdict")) == ("+$194", "Too early to tell")
    figures = [each.text for each in guest.page.select("#figures dd")]
    assert figures[:4] == ["$116.67", "23.3", "33.3%", "66.7%"]
    assert [row[2] for row in rows(guest, "bankroll")] == ["$0", "−$17", "−$14", "+$194"]
    assert rows(guest, "counts")[11] == ["11 cards", "1", "33.3%"]
    assert guest.text("#counts .chart-label") == "Break-even: 11"
    assert rows(guest, "comparisons")[1][1::2] == ["33.3%", "8.6%"]
    assert "Solitaire Tester" in guest.text("#comparisons")


@pytest.mark.parametrize(("cards", "verdict"), [(0, "Behind"), (52, "Ahead")])
def test_a_verdict(api, ann, cards, verdict):
    for _ in range(25):
        api.log(cards)
    assert ann.open("/stats").text("#verdict").startswith(verdict)


def answers(visitor):
    return [visitor.text(f"#{each} .answer-verdict") for each in ("any-good", "improving")]


def import_counts(api, counts, rules="draw3-pass3"):
    lines = [f"2026-01-05 19:{at:02}:00,{cards},{rules}" for at, cards in enumerate(counts)]
    api.send("POST", "/import", data="\n".join(["played_at,cards,rules", *lines]))


def test_it_opens_with_three_answers_and_folds_the_rest(guest):
    guest.open("/stats")
    questions = [each.text for each in guest.page.select(".answers h2")]
    assert questions == ["Am I up or down?", "Am I any good?", "Am I improving?"]
    assert guest.text("#up-or-down") == "Up after 3 deals"
    assert answers(guest) == ["Too early to tell", "Too early to tell"]
    assert "Ask again in 17 deals" in guest.text("#any-good")
    assert guest.page.select("details#records")
    assert not guest.page.select("details[open]")


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([10] * 20 + [30] * 20, ["Yes, you more than break even", "Yes, you are"]),
        ([4] * 20 + [0] * 20, ["Short of breaking even", "No, you have fallen back"]),
        ([5, 15] * 20, ["Too close to call", "No clear change"]),
    ],
)
def test_the_answers_follow_the_counts(api, ann, counts, expected):
    import_counts(api, counts)
    assert answers(ann.open("/stats")) == expected


def test_a_move_to_easier_rules_is_not_taken_for_skill(api, ann):
    import_counts(api, [5, 15] * 20)
    import_counts(api, [52] * 30, "draw1-unlimited")
    assert answers(ann.open("/stats")) == ["Too close to call", "No clear change"]
    assert "10.0 cards a deal (Draw 3, three passes)" in ann.text("#any-good")
    assert answers(ann.open("/stats?rules=draw1-unlimited"))[0] == "You win 100% of deals"


def test_the_charts_have_dates_on_their_axes(api, ann):
    for day in ("01-05", "02-05", "02-20", "03-09"):
        api.log(7, played_at=f"2026-{day}T19:00:00Z")
    ann.open("/stats")
    dates = {
        chart: [each.text for each in ann.page.select(f"#{chart} .chart-date:not(.chart-minor)")]
        for chart in ("bankroll", "sessions", "months")
    }
    assert dates == {
        "bankroll": ["5 Jan", "5 Feb", "9 Mar"],
        "sessions": ["5 Jan", "9 Mar"],
        "months": ["Jan 2026", "Mar 2026"],
    }


def test_deals_without_stakes(api, ann):
    session = api.open_session(buy_in_cents=0, per_card_cents=0)
    api.post(f"/sessions/{session}/deals", {"cards": 9}, 201)
    assert "$" not in ann.open("/stats").text("main")


def test_the_opening_amount_belongs_to_the_whole_history(api, ann):
    api.log(7, played_at="2026-01-05T19:00:00Z")
    player = f"/players/{api.player['id']}"
    api.patch(player, {"opening_cents": 500_00})
    assert [row[2] for row in rows(ann.open("/stats"), "bankroll")] == ["$500", "$483"]
    assert "opening amount of $500" in ann.text("#bankroll")
    assert ann.total == "−$17"
    assert rows(ann.open("/stats?source=real"), "bankroll")[0][2] == "$0"
    api.patch(player, {"bankroll_since": "2026-02-01T00:00:00Z"})
    assert [row[2] for row in rows(ann.open("/stats"), "bankroll")] == ["$500", "$483", "$500"]


def test_filters(api, ann):
    api.log(7, played_at="2026-01-05T19:00:00Z")
    api.log(52, played_at="2026-02-05T19:00:00Z")
    assert rows(ann.open("/stats"), "months") == [
        ["Jan 2026", "1", "−$17"],
        ["Feb 2026", "1", "+$208"],
    ]
    assert ann.open("/stats?game=&rules=draw3-pass3&source=&from=2026-02-01&to=").total == "+$208"
    assert ann.text("#chosen") == "From 1 Feb 2026 · Draw 3, three passes"
    assert "No deals match" in ann.open("/stats?source=online").text(".empty")


def test_changing_the_game_drops_the_rules_of_the_one_before(api, ann):
    api.log(7)
    ann.open("/stats?game=freecell&rules=draw3-pass3")
    assert (ann.status, ann.text("#chosen")) == (200, "FreeCell")
    assert ann.open("/stats?game=freecell&rules=nonsense").status == 422


def test_all_games_offers_no_rules_of_a_game_that_merely_leads(api, ann):
    api.log(7, session_id=api.open_session(game="pyramid"))
    assert ann.open("/stats").text("#filter-rules") == "All rules"
    assert ann.open("/stats?game=pyramid").text("#filter-rules") != "All rules"


def test_a_bad_filter_keeps_the_form(guest):
    guest.open("/stats?from=2026-02-01&to=2026-01-01")
    assert (guest.status, guest.value("#period-to")) == (422, "2026-01-01")
    assert "ends before it begins" in guest.text(".field-error")


def test_an_imported_online_deal_is_marked_and_can_be_taken_back(api, ann):
    api.send("POST", "/import?name=<b>.csv", data="date,cards,source\n2026-01-05,7,online\n")
    assert "Imported" in ann.open_last_session().column(0)[0]
    assert ann.open("/import").text("#past strong") == "<b>.csv"
    assert ann.press("Erase these deals").text(".notice[role]") == "Took back the import of 1 deal."
    assert api.player["totals"]["deals"] == 0


def test_only_never_and_always_are_round():
    rates = [0, 0.0001, 0.086, 0.5, 0.9999, 1]
    assert list(map(percent, rates)) == ["0%", "<0.1%", "8.6%", "50%", ">99.9%", "100%"]


def test_the_answers_say_when_they_pool_players(api, ann):
    api.log(5)
    assert "together" not in ann.open("/stats").text("#any-good")
    api.log(9, player_id=api.post("/players", {"name": "Cy"}, 201)["id"])
    assert "This is 2 players together." in ann.open("/stats").text("#any-good")
