"""Shuffling with the system's secure random source, so that no one can predict a deck."""

import secrets

from solitaire.decks import Deck


def shuffled(pack: Deck) -> Deck:
    return tuple(secrets.SystemRandom().sample(pack, len(pack)))
