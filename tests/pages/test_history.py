from routes.pages import history, session
from tests.pages.visitor import Visitor


def test_history_is_paged_newest_first(guest, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    guest.press("End session").log(0)
    assert guest.open("/history").column(3) == ["−$52"]
    guest.follow("[rel=next]")
    assert [guest.column(index) for index in (1, 2, 3)] == [["3"], ["1"], ["+$194"]]
    assert not guest.page.select("[rel=next]")


def test_the_player_filter_narrows_the_list_and_the_export(guest):
    guest.open("/account").press("Add player", name="Bo").open("/").press("Bo").log(0)
    assert guest.open("/history").follow("[aria-label=Player] .chip:last-child").column(3) == [
        "−$52"
    ]
    action, fields = guest.form("CSV")
    assert len(guest.client.get(action, query_string=fields).text.splitlines()) == 2


def test_running_totals_and_numbers_carry_across_pages(guest, monkeypatch):
    monkeypatch.setattr(session, "PAGE_SIZE", 2)
    guest.open_last_session().follow("[rel=next]")
    assert guest.column(3) == ["−$17"]
    assert guest.text("tbody th .figure") == "1"


def test_a_deal_is_corrected_and_its_note_stays_text(guest):
    guest.open_last_session().follow(".action a").press("Save deal", cards=12, note="<i>close</i>")
    assert guest.total == "−$6"
    assert guest.text(".table-note") == "<i>close</i>"


def test_a_refused_correction_keeps_the_note(guest):
    guest.follow(".action a").press("Save deal", cards=53, note="a long story")
    assert (guest.status, guest.text("textarea")) == (422, "a long story")
    assert guest.bankroll == "+$194"


def test_a_deleted_deal_can_be_restored_later(guest):
    assert guest.follow(".action a").press("Delete deal").total == "−$14"
    assert guest.open_last_session().press("Restore").total == "+$194"


def test_new_stakes_reprice_old_deals_only_when_asked(guest):
    assert guest.open_last_session().press("Save session", per_card_cents="1").total == "+$194"
    assert guest.press("Save session", reprice="1").total == "−$86"


def test_a_deleted_session_can_be_restored(guest):
    restore = guest.open_last_session().press("Delete session").form("Restore session")
    assert guest.bankroll == "$0"
    assert guest.send(*restore).total == "+$194"


def test_another_account_can_neither_see_nor_change_the_books(app, guest):
    guest.open_last_session()
    session_url, deal_url = (
        guest.form("Save session")[0],
        guest.page.select_one(".action a")["href"],
    )
    stranger = Visitor(app).log(0)
    _, fields = stranger.form("Undo")
    for url in (session_url, deal_url):
        assert stranger.open(url).status == 404
        assert stranger.send(url, fields).status == 404
        assert stranger.send(f"{url}/delete", fields).status == 404
    assert guest.bankroll == "+$194"
