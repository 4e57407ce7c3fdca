from sqlalchemy import func, select

from models import Account
from models.database import db


def start(visitor, **body):
    token = visitor.open("/play").page.select_one("meta[name=csrf-token]")["content"]
    answer = visitor.client.post("/api/v1/playthroughs", json=body, headers={"X-CSRFToken": token})
    return answer.json["id"]


def test_opening_the_coach_creates_nothing(app, visitor):
    assert visitor.open("/coach").page.select_one("option[selected]")["value"] == "draw3-pass3"
    with app.app_context():
        assert db.session.scalar(select(func.count()).select_from(Account)) == 0


def test_an_unfinished_deal_is_resumed(guest):
    started = start(guest, source="real")
    assert guest.client.get("/coach").location == f"/coach/{started}"
    assert len(guest.open(f"/coach/{started}").page.select(".coach-key")) == 52


def test_an_online_deal_goes_to_its_own_table(guest):
    started = start(guest)
    assert guest.client.get(f"/coach/{started}").location == f"/play/{started}"
