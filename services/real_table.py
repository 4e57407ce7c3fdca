"""A coached deal with real cards, where the player tells each card as it turns up.

It is booked when it is over, so one that is abandoned costs nothing.
"""

from sqlalchemy import select

from models import Playthrough, Status
from models.database import db
from services import players, playthroughs
from services.errors import Conflict, Invalid, NotFound
from services.owner import Owner
from services.tables import Table, unpack
from services.transactions import writing
from solitaire.cards import NotationError, parse_card
from solitaire.decks import format_cards, read_cards


def find_open(owner: Owner, player_id: str | None) -> Table:
    playing = select(Playthrough).filter_by(
        account_pk=owner.pk,
        status=Status.PLAYING,
        at_real_table=True,
        player_id=players.find(owner, player_id).id,
    )
    found = db.session.scalar(playing.order_by(Playthrough.pk.desc()).limit(1))
    if found is None:
        raise NotFound("No real deal is being coached.")
    return unpack(found)


def tell(owner: Owner, playthrough_id: str, revision: int, written: str) -> Table:
    """Name the first awaited card."""
    with playthroughs.changing(owner, playthrough_id, revision, even_if_over=True) as table:
        if not table.awaited:
            raise Conflict("No card is waiting to be named.")
        try:
            card = parse_card(written)
        except NotationError as error:
            raise Invalid(str(error), "card") from error
        if card not in table.unseen:
            raise Invalid(f"The {card.name} has been entered already.", "card")
        deck = list(read_cards(table.playthrough.deck))
        deck[table.awaited[0]] = card
        table.playthrough.deck = format_cards(deck)
        return playthroughs.after_entry(table)


def discard(owner: Owner, playthrough_id: str) -> None:
    """Drop a deal that was begun by mistake."""
    with writing(owner):
        playthrough = playthroughs.find(owner, playthrough_id).playthrough
        if playthrough.deal:
            raise Conflict("This deal is in the books. Once it is over, it can be deleted there.")
        db.session.delete(playthrough)
