"""Hand-kept sheets, through the page on a phone."""

import pytest
from playwright.sync_api import expect

from ledger.money import format_money
from tests.api import test_import_leftovers as awkward
from tests.api.test_import_sheets import EXPECTED, SAMPLES
from tests.browser.test_import_and_stats import choose


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample(phone, name):
    expected = EXPECTED[name]
    phone.goto("/import")
    phone.set_input_files("#file", SAMPLES / name)
    if "refused" in expected:
        expect(phone.locator("#findings")).to_contain_text("no single deals")
        return
    if expected.get("may_ask"):
        phone.get_by_role("button", name="A column for each player").tap()
    expect(phone.locator("#grid .is-deal")).to_have_count(
        len(expected["deals"]) * (1 + ("foreign" in name))
    )
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("button", name=f"Import {len(expected['deals'])} deals").tap()
    expect(phone.locator("#done")).to_contain_text(format_money(expected["net_cents"]))


def test_each_awkward_sample(phone, assert_accessible):
    for name, expected in awkward.EXPECTED.items():
        phone.goto("/import")
        phone.set_input_files("#file", awkward.SAMPLES / name)
        for label in awkward.ANSWERS.get(name, ()):
            answer = phone.locator(".answer").filter(has_text=label).first
            expect(answer).to_contain_text(
                format_money(expected.get("net_cents") or awkward.SUMS[name])
            )
            expect(phone.locator("#grid .is-asked").first).to_be_visible()
            assert phone.evaluate("document.documentElement.scrollWidth") == 360
            answer.tap()
        title = f"{len(expected['deals'])} deals ready" if "deals" in expected else "to put right"
        expect(phone.locator("#outcome")).to_contain_text(
            "1 bankroll change" if name in awkward.SUMS else title
        )
    assert_accessible(phone)


def test_the_preview_leads_with_what_arrives_and_asks_before_doubling_it(phone, assert_accessible):
    phone.goto("/import")
    choose(phone, "Date,Who,Cards\nStart,Cy,\n2026-01-05,Cy,7\n2026-02-06,Cy,52\n")
    arriving = "Cy (a new player)2 deals, 5 Jan 2026 to 6 Feb 2026+$191"
    expect(phone.locator(".arriving")).to_have_text(arriving)
    phone.get_by_role("button", name="Import 2 deals").tap()
    expect(phone.locator("#done")).to_be_visible()
    choose(phone, "Date,Cards\n2026-01-05,7\n2026-02-06,52\n")
    expect(phone.locator("#outcome")).to_have_text("Are they the same deals?")
    assert_accessible(phone)
    phone.get_by_role("button", name="Yes: leave them out").tap()
    expect(phone.locator("#outcome")).to_have_text("Nothing new to import")


def test_a_columns_menu_has_the_roles_that_fit_and_then_more(phone):
    phone.goto("/import")
    choose(phone, "Date,Cards,Drink\n2026-01-05,7,Tea\n")
    menu = phone.get_by_label("Column C, Drink")
    fitting = ["What is it?", "Who played", "Note", "Session", "Leave out", "More…"]
    expect(menu.locator("option")).to_have_text(fitting)
    menu.select_option("more")
    menu.select_option("rules")
    expect(phone.locator(".problems")).to_contain_text("Tea is not one of")


def test_the_reading_is_changed_on_the_grid(phone, assert_accessible):
    outcome, tap = (
        phone.locator("#outcome"),
        lambda name: phone.get_by_role("button", name=name).tap(),
    )
    phone.goto("/import")
    choose(phone, "Date,Game 1,Game 2,Extra\nJan 5,7,11,<b>x</b>\nJan 6,9,53,\nJan 7,0,,\n")
    expect(outcome).to_have_text("In which year was Jan 5?")
    phone.locator("#findings button").nth(1).tap()
    phone.locator("#grid .is-fault").tap()
    assert_accessible(phone)
    tap("Leave out the 53 in C3")
    expect(outcome).to_have_text("4 deals ready to import")
    tap("Row 4, read"), tap("Leave out this row")
    expect(outcome).to_have_text("3 deals ready to import")
    phone.get_by_label("Column D, Extra").select_option("note")
    expect(phone.locator("#findings")).to_contain_text("<b>x</b>")
    tap("Row 4, left out"), tap("Read this row")
    expect(outcome).to_have_text("4 deals ready to import")
    assert_accessible(phone)
    tap("Undo my changes")
    expect(outcome).to_have_text("In which year was Jan 5?")


def test_a_running_total_is_said_to_begin_at_nothing(phone):
    phone.goto("/import")
    choose(phone, "Date,Balance\n2026-01-05,83\n2026-01-06,86\n")
    phone.get_by_role("button", name="A deal, from $0").tap()
    expect(phone.locator("#outcome")).to_have_text("2 deals ready to import")


def test_taking_back_says_first_that_a_later_file_overlaps(phone):
    for count, rows in enumerate(["2026-01-05,7", "2026-01-05,7\n2026-01-06,9"], 1):
        phone.goto("/import")
        choose(phone, f"date,cards\n{rows}")
        phone.get_by_role("button", name="Import 1 deal").tap()
        expect(phone.locator("#past li")).to_have_count(count)
    phone.get_by_role("button", name="Take back").last.tap()
    expect(phone.get_by_role("dialog")).to_contain_text("imported since, also has 1 of this")


def test_a_lost_preview_is_tried_again_with_the_choices_kept(phone):
    phone.goto("/import")
    choose(phone, "date,cards\n2026-01-05,7\n2026-01-06,9\n")
    phone.get_by_role("button", name="Row 3, read").tap()
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Leave out this row").tap()
    expect(phone.locator("#outcome")).to_have_text("No answer came")
    expect(phone.locator("#grid")).to_be_visible()
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Try again").tap()
    expect(phone.locator("#outcome")).to_have_text("1 deal ready to import")
