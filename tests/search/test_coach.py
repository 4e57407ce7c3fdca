import random

import pytest

from search import coach, par, reasons, review, training
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import PACK, numbered_deck, parse_deck
from solitaire.moves import parse_move
from tests.support.deals import RULE_SETS, par_lines

VEGAS = KLONDIKE_RULES["draw3-pass3"]
QUICK = coach.Effort(batches=2)


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_coach_plays_legally_to_an_end_with_nothing_left_to_send_up(key):
    rules = KLONDIKE_RULES[key]
    for known in par_lines(key)[:12]:
        deck = parse_deck(known.deck)
        cards, line = coach.Coach(rules, QUICK).play(deck)
        end = rules.replay(deck, line)
        assert rules.score(end) == cards <= known.par
        assert rules.sweep(end) == []


@pytest.mark.parametrize("key", RULE_SETS)
def test_decks_that_look_the_same_so_far_get_the_same_moves(key):
    rules, chance = KLONDIKE_RULES[key], random.Random(key)
    deck = chance.sample(PACK, 52)
    line = coach.Coach(rules, QUICK).play(tuple(deck))[1]
    for made in (0, 5, 15):
        faces = rules.replay(deck, line[:made]).faces
        unseen = [card for card in deck if card not in faces]
        chance.shuffle(unseen)
        other = tuple(face or unseen.pop() for face in faces)
        assert list(other) != deck
        assert coach.Coach(rules, QUICK).play(other)[1][: made + 1] == line[: made + 1]


def test_each_move_of_a_played_deal_is_the_hint_and_its_reason_is_true():
    for known in par_lines()[:4]:
        deck = parse_deck(known.deck)
        position = VEGAS.replay(deck)
        for move in coach.Coach(VEGAS, QUICK).play(deck)[1]:
            choice = coach.Coach(VEGAS, QUICK).advise(position)
            reason, after = reasons.explain(VEGAS, position, choice), VEGAS.play(position, move)
            assert choice.plan[0] == move
            assert ("turns up" in reason or "new cards" in reason) == bool(after.awaited)
            assert "empties its column" not in reason or not after.piles[move.source]
            position = after.reveal(deck)


def test_the_coach_beats_the_house_on_the_first_hundred_decks():
    cards = [coach.Coach(VEGAS, QUICK).play(parse_deck(known.deck))[0] for known in par_lines()]
    assert 5 * sum(cards) / len(cards) > 52


def test_training_learns_something():
    games = 4000
    student = training.network.with_scratch(training.train(VEGAS, games))
    untrained = training.network.with_scratch(training.train(VEGAS, 1))
    assert (
        training.mean_cards(VEGAS, student, games)
        > training.mean_cards(VEGAS, untrained, games) + 0.5
    )


def test_a_par_line_has_no_slip():
    known = par_lines()[0]
    found = review.review(
        VEGAS, parse_deck(known.deck), list(map(parse_move, known.moves)), par.AMPLE
    )
    assert (found.par.cards, found.slip) == (52, None)


def test_the_slip_is_the_move_after_which_par_is_out_of_reach():
    deck = parse_deck(par_lines()[0].deck)
    idle = list(map(parse_move, (("S-W " * 8 + "W-S ") * 2 + "S-W " * 8).split()))
    slip = review.review(VEGAS, deck, idle, par.AMPLE).slip
    before, after = (VEGAS.replay(deck, idle[: slip.moves_made + step]) for step in (0, 1))
    assert VEGAS.is_won(VEGAS.replay(deck, [*idle[: slip.moves_made], *slip.line]))
    assert (par.reach(VEGAS, before, deck, 52).cards, par.reach(VEGAS, after, deck, 52).line) == (
        52,
        [],
    )


def test_burning_the_last_pass_in_plain_sight_is_a_mistake():
    verdicts = set()
    for known in [known for known in par_lines()[:12] if known.par == 52]:
        deck, moves = parse_deck(known.deck), []
        position = VEGAS.replay(deck)
        for planned in map(parse_move, known.moves):
            move = planned if None in position.faces else VEGAS.stock_move(position)
            if move is None:
                break
            moves.append(move)
            position = VEGAS.apply(position, move).reveal(deck)
        verdicts.add(review.review(VEGAS, deck, moves, par.AMPLE).slip.verdict)
    assert verdicts == {"mistake", "stopped"}


def test_following_the_coach_is_never_called_a_mistake_while_cards_are_hidden():
    verdicts = set()
    for known in par_lines()[:5]:
        deck = parse_deck(known.deck)
        line = coach.Coach(VEGAS).play(deck)[1]
        slip = review.review(VEGAS, deck, line, par.AMPLE).slip
        if slip and None in VEGAS.replay(deck, line[: slip.moves_made]).faces:
            verdicts.add(slip.verdict)
    assert verdicts == {"hidden"}


def test_burying_a_two_while_its_ace_shows_is_a_mistake():
    rules, deck = KLONDIKE_RULES["draw1-pass1"], parse_deck(par_lines()[0].deck)
    slip = review.review(rules, deck, [parse_move("S-W")] * 24, par.AMPLE).slip
    assert (slip.moves_made, slip.verdict) == (8, "mistake")


def test_in_draw_one_the_coach_never_passes_an_ace():
    rules, deck = KLONDIKE_RULES["draw1-unlimited"], numbered_deck(3)
    position = rules.replay(deck)
    for move in coach.Coach(rules, QUICK).play(deck)[1]:
        top = position.top("W")
        assert not (top and top.rank == 1 and "S" in move[:2])
        position = rules.apply(position, move).reveal(deck)
