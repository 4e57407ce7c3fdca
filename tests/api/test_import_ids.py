"""A sheet's rows must get the ids that they always have, or old files would import twice."""

from uuid import UUID, uuid5

from sqlalchemy import select

from models import Deal
from models.database import db
from tests.support.files import upload

NAMESPACE = UUID("52525252-f1f7-4720-8ea1-000000000052")


def test_ids_and_row_keys_are_the_uuid5_of_the_numbered_row(api, app):
    upload(api, ("Date,Cards,Session\n" + "2026-01-17,7,Café\n" * 40).encode())
    rows = [f"2026-01-17 klondike draw3-pass3 7 Café {number}" for number in range(1, 41)]
    player_id = api.player["id"]
    with app.app_context():
        stored = db.session.execute(select(Deal.id, Deal.row_key).order_by(Deal.pk)).all()
    assert stored == [
        (str(uuid5(NAMESPACE, f"{player_id} {row}")), str(uuid5(NAMESPACE, row))) for row in rows
    ]
