"""People who share the pad: their terms, turns, passes and standings, online and off."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.pad import PASSWORD, Pad

DOUBLE_TAP_MS = 400


@pytest.fixture
def pad(phone):
    return Pad(phone).open()


def test_an_evening_with_a_latecomer_and_no_network_agrees_to_the_cent(new_page, own_server):
    pad = Pad(new_page(base_url=own_server.url, **PHONE)).open()
    page = pad.page
    pad.name_players("Ada", "Bo", turns=True).start_session("26.01", "2.53")
    pad.log(7, 11, 52, 3).wait_until_sent().add_player("Cy").wait_until_installed()
    own_server.stop()
    pad.log(0, 14).has_seated("Cy").log(22).shows("+$71.24").reload().has_seated("Ada")
    pad.log(8, 5).tap("Undo").has_seated("Bo").tap("Put back").has_seated("Cy").log(10)
    results = [("Ada", "4", "+$65.47"), ("Cy", "2", "+$28.94"), ("Bo", "4", "−$20.55")]
    pad.flags("6 unsent").tap("Options").ranks("standings", *[(*row, row[-1]) for row in results])
    pad.tap("End for everyone").ranks("final", *results).tap("Done")

    own_server.start()
    pad.wait_until_sent().reload().shows("$0").tap("Options")
    pad.ranks("standings", *[(name, "0", "$0", net) for name, _, net in sorted(results)])
    assert len(set(pad.books("sitting_id"))) == 1
    page.goto("/history")
    expect(page.locator(".facts")).to_contain_text("+$73.86")
    for place, (name, deals, net) in zip(["1st", "2nd", "3rd"], results, strict=True):
        cells = page.locator("tbody tr", has_text=f"{name} · {place} of 3").locator("td")
        expect(cells).to_contain_text([deals, net])
    page.goto("/stats")
    expect(page.locator("#total")).to_have_text("+$73.86")
    nets = {name: net for name, _, net in results}
    for player in pad.api("GET", "/me").json()["players"]:
        page.goto(f"/stats?player_id={player['id']}")
        expect(page.locator("#total")).to_have_text(nets[player["name"]])

    elsewhere = Pad(new_page(base_url=own_server.url, **PHONE))
    elsewhere.sign_up()
    elsewhere.import_sheet(pad.api("GET", "/export/deals.csv").body())
    columns = ("player", "played_at", "cards", "net", "bankroll", "sitting_id")
    assert elsewhere.books(*columns) == pad.books(*columns)


def test_the_winner_is_of_this_sitting_and_not_the_last(pad):
    pad.name_players("Ada", "Bo").add_player("Cy").log(7).sit("Bo").log(3).sit("Cy").log(52)
    pad.tap("Options", "End for everyone")
    expect(pad.page.locator("#winner")).to_have_text("Winner: Cy")
    pad.open().sit("Ada").log(2).sit("Bo").log(9).tap("Options")
    pad.ranks("standings", ("Bo", "1", "−$7", "−$44"), ("Ada", "1", "−$42", "−$59"))
    pad.ranks("outside", ("Cy", "0", "$0", "+$208")).tap("End for everyone")
    expect(pad.page.locator("#winner")).to_have_text("Winner: Bo")
    expect(pad.page.locator("#standings strong")).to_have_text(["Bo", "Ada"])


def test_a_late_player_with_stakes_of_their_own_takes_the_sittings(pad):
    pad.name_players("Ada", "Bo").sit("Bo").log(11).tap("Options", "End session")
    pad.page.wait_for_url("**/sessions/*")
    pad.api("POST", "/sittings", buy_in_cents=26_00, per_card_cents=2_50)
    pad.open().has_seated("Bo").page.context.set_offline(True)
    expect(pad.part("terms")).to_contain_text("$26 a deal, $2.50 a card")
    pad.log(11).shows("+$1.50").page.context.set_offline(False)
    assert pad.wait_until_sent().books("net") == ["3.00", "1.50"]


def new_session(pad):
    pad.wait_until_sent().part("change-terms").click()
    return pad.page


def test_a_latecomer_on_other_stakes_is_in_the_turns_and_can_win(pad):
    pad.name_players("Ada", "Bo", turns=True).log(11, 7).add_player("Cy").sit("Cy")
    pad.wait_until_sent().start_session("26", "2.50").has_seated("Cy")
    pad.log(52).has_seated("Ada").log(17).has_seated("Bo").log(0).has_seated("Cy")
    pad.log(0).has_seated("Ada").tap("Options", "End for everyone")
    expect(pad.page.locator("#winner")).to_have_text("Winner: Cy")
    expect(pad.page.locator("#standings .money")).to_have_text(["+$78", "+$36", "−$69"])


def test_only_those_who_are_ticked_take_turns(pad, assert_accessible):
    form = new_session(pad.name_players("Ada", "Bo", turns=True).add_player("Cy"))
    form.get_by_role("checkbox", name="Bo").uncheck()
    assert_accessible(form)
    pad.tap("Start session").has_seated("Ada")
    for _round in range(2):
        pad.log(7).has_seated("Cy").log(7).has_seated("Ada")


def test_someone_who_goes_home_is_unticked_and_a_latecomer_joins(pad):
    pad.name_players("Ada", "Bo", turns=True).add_player("Cy").log(1, 2, 3)
    new_session(pad).get_by_role("checkbox", name="Bo").uncheck()
    pad.tap("Start session").log(4).has_seated("Cy").log(5).has_seated("Ada")
    form = new_session(pad)
    for name in ("Ada", "Bo", "Cy"):
        form.get_by_role("checkbox", name=name).set_checked(name == "Bo")
    expect(form.get_by_role("radio", name="Join Ada, Cy")).to_be_checked()
    pad.tap("Start session").has_seated("Bo").log(6).has_seated("Cy")


def test_the_form_for_paper_follows_the_chosen_players_stakes_and_keeps_the_counts(pad):
    pad.name_players("Ada", "Bo").log(7).sit("Bo").start_session("26", "2.50").sit("Ada")
    pad.page.get_by_role("link", name="History").click()
    pad.page.get_by_role("link", name="Add an evening from paper").click()
    pad.page.get_by_label("Each deal's count").fill("0")
    expect(pad.page.get_by_label("Cost of a deal")).to_have_value("52")
    pad.page.get_by_label("Player").select_option(label="Bo")
    pad.tap("Save the evening").shows("−$26")


def test_a_deal_is_dated_by_the_accounts_zone_and_not_the_phones(new_page):
    pad = Pad(new_page(timezone_id="America/New_York", **PHONE)).open().log(7).wait_until_sent()
    pad.submit("/account/zone", tz="Auckland")
    [_, (day, moment)] = pad.log(11).wait_until_sent().books("date", "played_at")
    assert day == str(
        datetime.fromisoformat(moment).astimezone(ZoneInfo("Pacific/Auckland")).date()
    )
    assert moment.endswith(("+12:00", "+13:00"))


def test_a_reload_or_a_second_tab_never_moves_the_seat(pad):
    pad.log(7).wait_until_sent().add_player("Bo").sit("Bo").reload().has_seated("Bo")
    second = Pad(pad.page.context.new_page()).open().has_seated("Bo").log(11)
    pad.shows("+$3")
    second.sit("Me")
    pad.has_seated("Me").reload().has_seated("Me")
    assert pad.wait_until_sent().books("player", "cards") == [("Me", "7"), ("Bo", "11")]


def test_a_page_opened_from_the_pad_is_the_seated_players_whatever_another_tab_did(pad):
    pad.name_players("Ada", "Bo").open()
    second = Pad(pad.page.context.new_page()).open().sit("Bo").tap("Options")
    second.page.get_by_role("link", name="Coach me").click()
    expect(second.page.locator("main")).to_contain_text("Bo")
    pad.sit("Ada").tap("Options").page.get_by_role("link", name="Coach me").click()
    pad.page.wait_for_url("**/coach")
    expect(pad.page.locator("main")).to_contain_text("Ada")


def coach_a_deal(pad):
    """Ends it at once, with no card home, and goes back to the pad."""
    pad.tap("Options").page.get_by_role("link", name="Coach me").click()
    expect(pad.tap("Coach this deal").page.locator("#asked")).to_have_text("Column 1")
    pad.tap("End deal", "End and save").page.get_by_role("link", name="Back to the score").click()


def test_a_coached_deal_moves_the_turn_and_the_passes_on_once(pad):
    pad.name_players("Ada", "Bo", turns=True).log(7).turn_over().is_on_pass(2)
    coach_a_deal(pad)
    pad.has_seated("Ada").reload().has_seated("Ada")
    pad.sit("Bo").shows("−$52").is_on_pass(1).reload().has_seated("Bo")


def test_put_back_restores_the_very_same_deal(pad):
    coach_a_deal(pad.log(7).wait_until_sent())
    pad.shows("−$69")
    columns = ("deal_id", "played_at", "net", "coached", "session_id")
    before = pad.books(*columns)
    pad.api("PATCH", f"/sessions/{before[0][-1]}", buy_in_cents=1_00)
    pad.reload().tap("Undo").shows("−$17").wait_until_sent()
    assert len(pad.books("cards")) == 1
    pad.page.context.set_offline(True)
    pad.tap("Put back").shows("−$69").page.context.set_offline(False)
    assert pad.wait_until_sent().shows("−$69").books(*columns) == before
    assert before[-1][3] == "1"


def test_a_late_copy_of_an_undo_leaves_the_deal_that_was_put_back(pad):
    with pad.page.expect_request(lambda request: request.method == "DELETE") as undo:
        pad.log(7).tap("Undo")
    pad.tap("Put back").shows("−$17").wait_until_sent()
    pad.api("DELETE", undo.value.url.partition("/api/v1")[2])
    assert pad.books("cards") == ["7"]


def test_a_new_session_starts_the_passes_afresh(pad):
    pad.page.context.set_offline(True)
    pad.log(7).turn_over().page.context.set_offline(False)
    pad.wait_until_sent().reload().is_on_pass(2).start_session().is_on_pass(1)
    pad.turn_over().is_on_pass(2).start_session().is_on_pass(1)


def test_correcting_the_last_deal_comes_back_to_the_passes_of_the_one_in_hand(pad):
    pad.log(7).turn_over().tap("Undo").is_on_pass(1).log(8).is_on_pass(2)
    pad.log(3).is_on_pass(1).page.wait_for_timeout(DOUBLE_TAP_MS)
    pad.tap("Undo").is_on_pass(2).log(4).is_on_pass(1)


def test_standings_ended_offline_stay_until_they_are_read(pad, assert_accessible):
    pad.name_players("Ada", "<b>Bo", turns=True).log(7).wait_until_sent().wait_until_installed()
    pad.page.context.set_offline(True)
    final = pad.log(11).tap("Options", "End for everyone").part("final")
    expect(final).to_be_visible()
    pad.reload().ranks("final", ("<b>Bo", "1", "+$3"), ("Ada", "1", "−$17"))
    expect(final.get_by_role("heading", name="Winner: <b>Bo")).to_be_visible()
    assert_accessible(pad.page)
    expect(pad.tap("Done").reload().part("final")).to_be_hidden()
    expect(pad.tap("Options", "Last standings").part("final")).to_be_visible()
    pad.tap("Done", "Close").log(3).page.context.set_offline(False)
    assert pad.wait_until_sent().books("session_total") == ["-17.00", "3.00", "-37.00"]


def test_golfs_standings_show_the_average_that_they_rank_by(pad):
    pad.page.goto("/?game=golf")
    pad.name_players("Ada", "Bo").log(6).sit("Bo").log(4, 5).tap("Options")
    expect(pad.part("figure")).to_have_text("Average a hole")
    pad.ranks("standings", ("Bo", "2", "4.50"), ("Ada", "1", "6.00"))


def test_canfields_pad_states_its_stakes(pad):
    pad.page.goto("/?game=canfield")
    terms = pad.part("terms")
    expect(terms).to_contain_text("$50 a deal, $5 a card, $500 a win")
    assert terms.evaluate("(line) => line.scrollWidth <= line.clientWidth")


def test_a_player_who_left_comes_back_into_the_turns_and_the_sitting(pad):
    pad.name_players("Ada", "Bo", turns=True).add_player("Cy").log(1, 2, 3, 4).has_seated("Bo")
    pad.wait_until_sent().tap("Options", "End session").page.wait_for_url("**/sessions/*")
    pad.open().sit("Bo").log(5).has_seated("Cy").log(6).has_seated("Ada")
    assert len(set(pad.wait_until_sent().books("sitting_id"))) == 1


def test_someone_who_got_a_deal_by_mistake_is_left_out_of_the_turns(pad):
    pad.name_players("Ada", "Bo", turns=True).add_player("Cy")
    pad.log(1, 2).has_seated("Cy").log(3).tap("Undo").has_seated("Cy").sit("Ada")
    pad.log(3).has_seated("Bo").log(4).has_seated("Ada")


def test_last_standings_do_not_outlive_the_next_sitting(pad):
    pad.name_players("Ada", "Bo").log(52).sit("Bo").log(0).tap("Options", "End for everyone")
    pad.page.wait_for_url("**/sessions/*")
    pad.open().log(7).wait_until_sent().tap("Options", "End session")
    pad.page.wait_for_url("**/sessions/*")
    expect(pad.open().tap("Options").part("open-final")).to_be_hidden()


def test_a_guests_unsent_evening_leaves_the_accounts_sitting_alone(pad, new_page):
    home = Pad(new_page(**PHONE))
    name = home.sign_up()
    home.api("POST", "/sittings", buy_in_cents=26_00, per_card_cents=2_50)
    pad.name_players("Ada", "Bo").log(7).wait_until_sent().page.context.set_offline(True)
    pad.sit("Bo").log(52).shows("+$208").tap("Options", "End for everyone").tap("Done")
    pad.page.goto("about:blank")
    pad.page.context.set_offline(False)
    pad.submit("/account/sign-in", name=name, password=PASSWORD, merge="1")
    ada, bo = pad.open().wait_until_sent().books("net", "sitting_id")
    assert (bo[0], bo[1]) == ("208.00", ada[1])
    [running] = home.api("GET", "/seats").json()["sittings"]
    assert running["buy_in_cents"] == 26_00


def test_the_amount_confirmed_is_the_one_booked_after_stakes_change_elsewhere(pad):
    pad.log(7).wait_until_sent().api("POST", "/sittings", buy_in_cents=10_00, per_card_cents=1_00)
    expect(pad.log(15).part("status")).to_contain_text("Logged 15 cards: +$5")


def test_five_seats_show_their_money_whole(pad):
    pad.name_players("Ada", "Bo").start_session("26.01", "2.53").log(52)
    for name in ("Cy", "Dorothea of Hove", "Ed"):
        pad.add_player(name)
    is_cut = "all => all.map(each => each.scrollWidth > each.clientWidth)"
    assert pad.page.locator(".seat > :last-child").evaluate_all(is_cut) == [False] * 5
