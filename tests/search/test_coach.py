import random
from functools import reduce
from itertools import accumulate

import numpy as np
import pytest

from search import calibration, coach, lines, plans, training
from search.calibration import Estimate
from search.encoding import encode, turns_at_the_deal
from search.kernels import learning, network
from search.racing import Plan
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import PACK, numbered_deck, parse_deck
from solitaire.moves import parse_move
from tests.support.deals import DATA, RULE_SETS, klondike_position, par_lines

VEGAS = KLONDIKE_RULES["draw3-pass3"]
QUICK, HASTY = coach.Effort(batches=1), coach.Effort(batches=1, finalists=2, breadth=60)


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


def test_it_finishes_the_deck_that_it_once_went_round_on():
    rules = KLONDIKE_RULES["draw3-unlimited"]
    deck = parse_deck((DATA.parent / "boards" / "coach-circles.txt").read_text())
    cards, line = coach.Coach(rules, QUICK).play(deck)
    assert rules.score(rules.replay(deck, line)) == cards


def after_wandering(rules, seed):
    chance = random.Random(seed)
    deck = tuple(chance.sample(PACK, 52))
    position = rules.replay(deck)
    for _ in range(chance.randrange(150)):
        if moves := rules.moves(position):
            position = rules.apply(position, chance.choice(moves)).reveal(deck)
    return deck, position


def still_to_do(rules, position):
    """It falls with every plan, which is why they come to an end."""
    talon = len(position.piles["S"] + position.piles["W"])
    where_dealt = encode(rules, position, position.faces).board.bases.bit_count()
    return position.faces.count(None), talon + where_dealt, -rules.score(position)


@pytest.mark.parametrize("key", RULE_SETS)
def test_every_plan_makes_progress_whatever_the_player_did_before(key):
    rules = KLONDIKE_RULES[key]
    for seed in range(12):
        deck, position = after_wandering(rules, seed)
        while plan := coach.Coach(rules, HASTY).advise(position).plan:
            met = [each.to_text() for each in accumulate(plan, rules.play, initial=position)]
            assert len(set(met)) == len(met)
            after = reduce(rules.play, plan, position).reveal(deck)
            assert still_to_do(rules, after) < still_to_do(rules, position)
            position = after
        assert rules.sweep(position) == []


def test_a_plan_never_comes_back_to_a_position(monkeypatch):
    """A hint finds its place in the plan by the position, and would go round."""
    circling = list(map(parse_move, ["T2-FH", "FH-T2", "T2-T3", "T3-T2", "T4-FD"]))
    monkeypatch.setattr(lines, "without_round_trips", lambda *_: circling)
    position = klondike_position("KS", "6S 5H", "6C", "?? AD", home="4H")
    assert plans.at_the_table(VEGAS, position, Plan(0, None, [])) == circling[-1:]


@pytest.mark.parametrize("key", ["draw3-unlimited", "draw1-unlimited"])
def test_asking_afresh_after_every_move_comes_to_an_end_too(key):
    rules = KLONDIKE_RULES[key]
    for seed in range(3):
        (deck, position), adviser, met = after_wandering(rules, seed), coach.Coach(rules, HASTY), []
        while plan := adviser.advise(position).plan:
            assert (position.piles, position.faces) not in met
            met.append((position.piles, position.faces))
            position = rules.play(position, plan[0]).reveal(deck)


def test_with_every_card_known_it_wins_whenever_par_does():
    for known in [known for known in par_lines()[:12] if known.par == 52]:
        deck = parse_deck(known.deck)
        positions = VEGAS.positions(deck, map(parse_move, known.moves))
        position = next(each for each in positions if None not in each.faces)
        assert VEGAS.is_won(reduce(VEGAS.play, coach.Coach(VEGAS).advise(position).plan, position))


def test_the_coach_beats_the_house_on_the_first_hundred_decks():
    cards = [coach.Coach(VEGAS, QUICK).play(parse_deck(known.deck))[0] for known in par_lines()]
    assert 5 * sum(cards) / len(cards) > 52


def mean_cards(weights, games):
    """The network's average at Vegas by its plans alone. At a rate of 0 it learns nothing."""
    player, deals = network.with_scratch(weights), (VEGAS.draw, turns_at_the_deal(VEGAS), games)
    return learning.train(
        player, learning.diary(), np.array([1]), *deals, 0.0, 0.0, training.SEARCH
    )


def test_training_learns_something():
    games = 4000
    student, untrained = training.train(VEGAS, games), training.train(VEGAS, 1)
    assert mean_cards(student, games) > mean_cards(untrained, games) + 0.5


def test_calibration_finds_the_factors_that_made_the_counts():
    chance, factors = random.Random(1), [0.5, -0.3, 0.1]
    estimates = [Estimate(chance.uniform(6, 45), 5, chance.randrange(46)) for _ in range(200)]
    results = [(each, calibration.calibrated(factors, each)) for each in estimates]
    assert calibration.fit(results) == factors
    assert calibration.calibrated(factors, Estimate(20, 5, unseen=0)) == pytest.approx(20)


def test_in_draw_one_the_coach_never_passes_an_ace():
    rules, deck = KLONDIKE_RULES["draw1-unlimited"], numbered_deck(3)
    position = rules.replay(deck)
    for move in coach.Coach(rules, QUICK).play(deck)[1]:
        top = position.top("W")
        assert not (top and top.rank == 1 and "S" in move[:2])
        position = rules.apply(position, move).reveal(deck)
