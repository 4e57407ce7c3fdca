"""How to play Yukon and Russian."""

from dataclasses import replace

from solitaire.guides import common
from solitaire.guides.parts import Guide, Term

_ENDING = (common.KINGS_ONLY, common.going_home(), common.counting_home())

YUKON = Guide(
    aim=common.ALL_HOME,
    places=(
        Term("Columns", "Seven piles that hold every card. There is no stock."),
        common.FOUNDATIONS,
    ),
    topics=(common.ALTERNATING, common.carrying("8S"), *_ENDING),
    odds=(
        common.in_play(
            "No trusted solver figure is known. One large site's players win about 12% of deals."
        ),
    ),
    sources=(common.ARTICLE,),
)
RUSSIAN = replace(
    YUKON,
    topics=(common.IN_SUIT, common.carrying("8H"), *_ENDING),
    odds=(common.in_play("No trusted figure is known. It is harder than Yukon."),),
)
