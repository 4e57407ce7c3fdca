"""The games on offer."""

from ledger.stakes import VEGAS
from solitaire.game import Count, Game, Wager
from solitaire.games import (
    accordion,
    canfield,
    clock,
    freecell,
    golf,
    pyramid,
    spider,
    two_decks,
    yukon,
)
from solitaire.games.klondike_advice import AdvisedKlondike

KLONDIKE_RULES = {
    "draw3-pass3": AdvisedKlondike("Draw 3, three passes", draw=3, passes=3),
    "draw1-pass1": AdvisedKlondike("Draw 1, one pass", draw=1, passes=1),
    "draw3-unlimited": AdvisedKlondike("Draw 3, unlimited passes", draw=3, passes=None),
    "draw1-unlimited": AdvisedKlondike("Draw 1, unlimited passes", draw=1, passes=None),
}
KLONDIKE = Game(
    key="klondike",
    name="Klondike",
    summary="The classic, at Vegas stakes: $52 a deal and $5 a card.",
    minutes=5,
    skill=2,
    count=Count(0, 52, "cards"),
    rules=KLONDIKE_RULES,
    wagers=(Wager("Vegas", VEGAS.buy_in_cents, VEGAS.per_card_cents),),
    takes_stakes=True,
)

GAMES = {
    game.key: game
    for game in (
        KLONDIKE,
        spider.SPIDER,
        freecell.FREECELL,
        freecell.EIGHT_OFF,
        golf.GOLF,
        yukon.YUKON,
        yukon.RUSSIAN,
        spider.SCORPION,
        two_decks.FORTY_THIEVES,
        canfield.CANFIELD,
        pyramid.PYRAMID,
        golf.TRIPEAKS,
        accordion.ACCORDION,
        clock.CLOCK,
        two_decks.DOUBLE_KLONDIKE,
    )
}
