"""The kinds of playthrough, a module each. `common` has what they share."""

from models import Kind, Playthrough
from services.play.kinds.booked import Booked
from services.play.kinds.challenge import Challenged
from services.play.kinds.common import Loaded
from services.play.kinds.daily import Daily
from services.play.kinds.on_device import OnDevice
from services.play.kinds.practice import Practice
from services.play.kinds.real_cards import RealCards

_KINDS: dict[str, type[Loaded]] = {
    Kind.BOOKED: Booked,
    Kind.PRACTICE: Practice,
    Kind.REAL_CARDS: RealCards,
    Kind.DAILY: Daily,
    Kind.CHALLENGE: Challenged,
}


def kind_of(playthrough: Playthrough) -> type[Loaded]:
    kind = _KINDS[playthrough.kind]
    return OnDevice if playthrough.on_device and kind is Booked else kind
