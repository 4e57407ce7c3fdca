"""How to play each game, in words and examples. A game's guide has the game's key."""

from solitaire.decks import numbered_deck
from solitaire.guides import canfield, cells, clearing, klondike, simple, spider, two_decks, yukon
from solitaire.guides.parts import Guide
from solitaire.picture import Picture, draw
from solitaire.rules import Rules

SAMPLE_DEAL = 1

GUIDES: dict[str, Guide] = {
    "klondike": klondike.GUIDE,
    "spider": spider.SPIDER,
    "freecell": cells.FREECELL,
    "eight-off": cells.EIGHT_OFF,
    "golf": clearing.GOLF,
    "yukon": yukon.YUKON,
    "russian": yukon.RUSSIAN,
    "scorpion": spider.SCORPION,
    "forty-thieves": two_decks.FORTY_THIEVES,
    "canfield": canfield.GUIDE,
    "pyramid": clearing.PYRAMID,
    "tripeaks": clearing.TRIPEAKS,
    "accordion": simple.ACCORDION,
    "clock": simple.CLOCK,
    "double-klondike": two_decks.DOUBLE_KLONDIKE,
}


def sample_table(rules: Rules) -> Picture:
    return draw(rules.layout, rules.replay(numbered_deck(SAMPLE_DEAL, rules.pack)))
