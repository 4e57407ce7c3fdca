"""A newcomer brings a history in, and reads its charts."""

from playwright.sync_api import expect

from ledger.importing.files.sheets import MAX_FILE_BYTES


def choose(page, text):
    file = {"name": "log.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files("#file", file)


def test_from_a_file_to_the_charts_and_back(phone, assert_accessible):
    def check():
        assert_accessible(phone)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360

    phone.goto("/import")
    choose(phone, "date,tally\n1/5/2026,7\n2/3/2026,52\n")
    expect(phone.locator("#outcome")).to_have_text('What is under "tally"?')
    phone.get_by_label("Column B, tally").select_option("cards")
    phone.get_by_role("button", name="Month first: 5 Jan 2026").click()
    expect(phone.locator("#findings .arriving")).to_contain_text("+$191")
    phone.get_by_label("Cost of a deal").fill("50.10")
    phone.keyboard.press("Tab")
    expect(phone.locator("#findings .arriving")).to_contain_text("+$194.80")
    check()
    phone.get_by_role("button", name="Import 2 deals").click()
    phone.get_by_role("link", name="See how you are doing").click()

    expect(phone.locator("#total")).to_have_text("+$194.80")
    chart, readout = phone.locator("#bankroll .chart"), phone.locator("#bankroll .chart-readout")
    chart.tap()
    expect(readout).to_contain_text("5 Jan 2026 · Bankroll: −$15.10")
    chart.press("ArrowRight")
    expect(readout).to_contain_text("3 Feb 2026 · Bankroll: +$194.80")
    check()

    phone.goto("/import")
    phone.get_by_role("button", name="Take back").click()
    phone.get_by_role("button", name="Erase these deals").click()
    expect(phone.get_by_text("Took back the import of 2 deals.")).to_be_visible()


def test_files_that_cannot_come_in(desktop, tmp_path):
    sent = []
    desktop.on("request", lambda request: sent.append(request.method))
    desktop.goto("/import")
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    desktop.set_input_files("#file", huge.name)
    expect(desktop.locator("#findings")).to_contain_text("80.1 MB, and the limit is 80 MB")
    assert "POST" not in sent

    dropped = desktop.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "log.csv"));
            return transfer;
        }""",
        "date,cards\n2026-01-05,7\n2026-01-06,<b>53</b>\n",
    )
    desktop.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    expect(desktop.locator(".problems")).to_contain_text("Row 3, cards: <b>53</b>")
    expect(desktop.locator("#go")).to_be_hidden()
