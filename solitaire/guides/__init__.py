"""How to play each game, in words and examples. A game's guide has the game's key."""

from solitaire.guides import klondike
from solitaire.guides.parts import Guide

GUIDES: dict[str, Guide] = {"klondike": klondike.GUIDE}
