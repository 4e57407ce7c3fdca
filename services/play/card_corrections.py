"""Changing a real card that was entered wrongly, before or after its deal is booked."""

from functools import partial

from services.errors import Code, Conflict, Invalid
from services.owner import Owner
from services.play import playthroughs, rule_versions
from services.play.kinds.common import Loaded
from services.play.kinds.real_cards import RealCards
from services.play.playthroughs import Aim
from services.play.replays import Replay
from services.play.salvage import Salvage, salvage
from solitaire.cards import Card, NotationError, parse_card
from solitaire.moves import parse_move


def correct(owner: Owner, aim: Aim, wrong: str, right: str, *, drop_moves: bool) -> RealCards:
    """Change the card entered as `wrong` to `right`. If both were entered, they swap.

    Undo does not bring back a dropped move, so none is dropped unless `drop_moves` is set.
    """
    work = partial(_corrected, wrong, right)
    corrected = playthroughs.worked_ahead(owner, aim, work, even_if_over=True)
    with playthroughs.changing(owner, aim, even_if_over=True) as found:
        loaded, (deck, saved, replay) = _real(found), corrected(found)
        if saved.dropped and not drop_moves:
            raise _would_drop(loaded, saved)
        loaded.rewrite(owner, deck, replay)
    return loaded


def _corrected(wrong: str, right: str, found: Loaded) -> tuple[list[Card | None], Salvage, Replay]:
    loaded = _real(found)
    old, new = _card(wrong, "wrong"), _card(right, "right")
    if old in loaded.unseen:
        raise Invalid(f"The {old.name} has not been entered.", "wrong")
    if new == old:
        raise Invalid(f"That card is the {old.name} already.", "right")
    deck = [new if face == old else old if face == new else face for face in loaded.deck]
    rules = rule_versions.klondike_rules_of(loaded.playthrough)
    saved = salvage(rules, deck, [parse_move(move) for move in loaded.log])
    return deck, saved, Replay.from_the_deal(rules, deck, [str(move) for move in saved.kept])


def _real(loaded: Loaded) -> RealCards:
    if not isinstance(loaded, RealCards):
        raise Conflict("Only a card entered from a real table can be changed.")
    return loaded


def _card(written: str, field: str) -> Card:
    try:
        return parse_card(written)
    except NotationError as error:
        raise Invalid(str(error), field) from error


def _would_drop(loaded: RealCards, saved: Salvage) -> Conflict:
    cards, won = loaded.rules.score(saved.position), loaded.rules.is_won(saved.position)
    reason = f"With that card, {len(saved.dropped)} of the moves could not have been made."
    return Conflict(
        f"{reason} Send drop_moves to change it all the same.",
        code=Code.MOVES_WOULD_DROP,
        reason=reason,
        dropped=[
            {"number": number, "move": str(move), "card": card and str(card)}
            for number, move, card in saved.dropped
        ],
        cards=cards,
        net_cents=loaded.stakes.net_cents(cards, won=won),
    )
