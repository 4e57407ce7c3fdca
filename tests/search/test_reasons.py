import re
from functools import reduce

import pytest

from search import coach, reasons
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import PACK, numbered_deck
from solitaire.games.klondike import can_build
from solitaire.moves import parse_move
from tests.support.deals import RULE_SETS, klondike_position

VEGAS = KLONDIKE_RULES["draw3-pass3"]
CARD = r"(\w+ of \w+)"
NAMED = {card.name: card for card in PACK}


@pytest.mark.parametrize(
    ("position", "plan", "reason"),
    [
        (
            klondike_position("?? 3H", "6S", waste="4S", home="3S 5D"),
            "W-FS FD-T2 FS-T2 T1-T2",
            (
                "Send the 4 of spades to the foundations: it waits there, until it can come "
                "back down on the 5 of "
                "diamonds."
            ),
        ),
        (
            klondike_position("?? KS", "7H", "8S", stock="?? ?? ??"),
            "T2-T3 S-W",
            "Put the 7 of hearts on the 8 of spades: that empties its column, ready for a King.",
        ),
        (
            klondike_position("5C", waste="4H", stock="AD", pass_number=3),
            "S-W W-FD W-T1",
            (
                "Draw until the Ace of diamonds, which can go to the foundations. "
                "Leave the 4 of hearts for now: it is uncovered again."
            ),
        ),
        (
            klondike_position("?? ?? 7H", "8S"),
            "T1-T2",
            "Put the 7 of hearts on the 8 of spades: that turns up one of 2 hidden cards.",
        ),
        (
            klondike_position("?? 6C", "8S", waste="7H"),
            "W-T2 T1-T2",
            (
                "Put the 7 of hearts on the 8 of spades, so that the 6 of clubs can go on it. "
                "That turns up a card in column 1."
            ),
        ),
        (
            klondike_position("?? KC", "7H", "8S"),
            "T2-T3 T1-T2",
            (
                "Put the 7 of hearts on the 8 of spades, so that the King of clubs can have its "
                "column. That turns up a card in column 1."
            ),
        ),
        (
            klondike_position("?? 4C", "6S", home="5H"),
            "FH-T2 T1-T2",
            (
                "Bring the 5 of hearts back down on the 6 of spades, so that the 4 of clubs can go "
                "on it. That turns up a card in column 1."
            ),
        ),
        (
            klondike_position("8S", stock="2C 3C 4C 5C 6C 7H"),
            "S-W S-W W-T1",
            "Draw until the 7 of hearts, which can go on the 8 of spades.",
        ),
        (
            klondike_position("8S", waste="2C 3C 7H AD 5C 6C", stock="", pass_number=2),
            "W-S S-W W-T1",
            "Turn the waste over and draw until the 7 of hearts, which can go on the 8 of spades.",
        ),
        (
            klondike_position("8S", waste="2C 3C 7H", stock="AD 5C 6C"),
            "W-T1 S-W W-S S-W W-FD",
            (
                "Put the 7 of hearts on the 8 of spades: that shifts the threes, so the next pass "
                "brings the Ace of diamonds to the top."
            ),
        ),
        (
            klondike_position("8S", waste="2C 3C 7H", stock="5C 6C AD ?? ?? ??"),
            "S-W W-FD",
            (
                "Draw until the Ace of diamonds, which can go to the foundations. "
                "Leave the 7 of hearts: taking it "
                "shifts the threes, and hides the Ace of diamonds next pass."
            ),
        ),
        (
            klondike_position("8S", "?? 6C", waste="7H", stock="2C 3C 7D", pass_number=3),
            "S-W W-T1 T2-T1",
            (
                "Draw until the 7 of diamonds, which can go on the 8 of spades. That leads to "
                "turning up a card in column 2. Leave the 7 of hearts: the 8 of spades is wanted "
                "for the 7 of diamonds."
            ),
        ),
        (
            klondike_position("8S", waste="6C 2C 3C 7H", home="6S", pass_number=3),
            "W-T1",
            (
                "Put the 7 of hearts on the 8 of spades: "
                "there it can go to the foundations whenever its turn comes."
            ),
        ),
        (
            klondike_position("8S", "?? 7H", stock="?? ?? ??"),
            "S-W",
            (
                "Draw, to see new cards. Do not move the 7 of hearts yet: an unseen red 7 may "
                "need the 8 of spades more."
            ),
        ),
        (
            klondike_position("8S", "KD", waste="QC 7H"),
            "W-T1 W-T2",
            (
                "Put the 7 of hearts on the 8 of spades: that uncovers the Queen of clubs, which "
                "can go on the King of diamonds."
            ),
        ),
        (
            klondike_position("8S", "8C", "?? 7H", stock="?? ?? ??"),
            "S-W",
            "Draw, to see new cards.",
        ),
    ],
)
def test_a_reason_says_what_the_move_is_for(position, plan, reason):
    moves = list(map(parse_move, plan.split()))
    reduce(VEGAS.play, moves, position)
    assert reasons.explain(VEGAS, position, coach.Choice(0, moves)) == reason


def hints_through(rules, deck):
    """Each reason, with the positions from there to the end of its plan."""
    position, adviser = rules.replay(deck), coach.Coach(rules, coach.Effort(batches=1))
    while plan := adviser.advise(position).plan:
        ahead = [position]
        for move in plan:
            ahead.append(rules.play(ahead[-1], move))
        for made in range(len(plan)):
            choice = coach.Choice(0, plan[made:])
            yield reasons.explain(rules, ahead[made], choice), choice.plan, ahead[made:]
        position = ahead[-1].reveal(deck)


def lies_on(position, card, carrier):
    runs = [position.showing(pile) for pile in position.piles if pile[0] == "T"]
    return any([carrier, card] == run[at : at + 2] for run in runs for at in range(len(run)))


@pytest.mark.parametrize("key", RULE_SETS)
@pytest.mark.parametrize("number", [25, 51])
def test_what_a_reason_promises_comes_to_pass(key, number):
    rules = KLONDIKE_RULES[key]
    for reason, plan, ahead in hints_through(rules, numbered_deck(number)):
        here, step = ahead[0], reasons.first_step(plan)
        assert ("that turns up" in reason or "new cards" in reason) == bool(ahead[1].awaited)
        assert all(
            NAMED[name] in here.faces or f"way for the {name}" in reason
            for name in re.findall(f"the {CARD}", reason)
            if name in NAMED
        )
        for name in re.findall(f"until the {CARD}", reason):
            assert ahead[len(step)].top("W") == NAMED[name]
        for name, carrier in re.findall(f"the {CARD}(?:, which)? can go on the {CARD}", reason):
            assert any(lies_on(each, NAMED[name], NAMED[carrier]) for each in ahead)
        rising = f"the {CARD}(?:, which)? can (?:go to the foundations|follow it)"
        for name in re.findall(rising, reason):
            assert any(each.top("F" + NAMED[name].suit) == NAMED[name] for each in ahead)
        for column in re.findall(r"up a card in column (\d)", reason):
            assert ahead[-1].awaited == [ahead[-1].piles["T" + column][-1]]
        for name in re.findall(f"place (?:ready )?for the {CARD}", reason):
            assert can_build(NAMED[name], ahead[1].top(plan[0].target))
        for colour, rank in re.findall(r"unseen (red|black) (\w+)", reason):
            unseen = (card for card in PACK if card not in here.faces)
            assert any(
                card.name.startswith(rank) and card.red == (colour == "red") for card in unseen
            )
        if "empties its column" in reason:
            assert not ahead[1].piles[plan[0].source]
        if "threes" in reason:
            assert rules.draw == 3
            assert here.pass_number != rules.passes
