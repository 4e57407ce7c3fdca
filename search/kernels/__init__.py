"""The searches' inner loops, compiled by numba.

A set of cards is an integer with a bit for each. In Klondike, a base is a face-up card that still
lies where it was dealt, and a built card is one that was moved onto a column. A carrier is a card
that another is built on. The talon is the stock and the waste together, and home is the
foundations. A reveal is a move that shows a hidden card.
"""
