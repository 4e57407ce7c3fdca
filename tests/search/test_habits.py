"""The strategy card, its lessons' positions, the threes and a review's takeaway."""

import random
from statistics import fmean

import pytest

from search.teaching import lessons, player, threes
from search.teaching.habits import HABITS
from search.teaching.lessons import RULES, STOCK
from search.teaching.takeaway import Counts, Fault, takeaway
from solitaire.catalogue import KLONDIKE_RULES
from solitaire.decks import format_cards, numbered_deck, parse_deck
from solitaire.moves import DRAW, TURN_OVER, parse_move
from tests.support.play import stacked


@pytest.mark.parametrize("rules", KLONDIKE_RULES.values(), ids=KLONDIKE_RULES)
def test_the_card_plays_legal_deals_to_their_end(rules):
    for deck in map(numbered_deck, range(1, 41)):
        cards, moves = player.play(rules, deck)
        assert rules.score(rules.replay(deck, moves)) == cards


def test_the_card_plays_the_same_however_the_unseen_cards_lie():
    for number in range(1, 31):
        deck = numbered_deck(number)
        moves = player.play(RULES, deck)[1][:12]
        faces = RULES.replay(deck, moves).faces
        unseen = [card for card, face in zip(deck, faces, strict=True) if face is None]
        random.Random(number).shuffle(unseen)
        other = tuple(face or unseen.pop() for face in faces)
        assert other != deck
        assert player.play(RULES, other)[1][:13] == player.play(RULES, deck)[1][:13]


def test_the_stored_average_is_what_the_card_makes():
    counts = [player.play(RULES, numbered_deck(number))[0] for number in range(1, 601)]
    assert fmean(counts) == pytest.approx(lessons.figures().average_cards, abs=1.5)


def test_every_habit_was_measured_and_pays():
    worth = lessons.figures().worth_cards
    assert list(worth) == [habit.key for habit in HABITS]
    assert min(worth.values()) > 0


@pytest.mark.parametrize("habit", HABITS, ids=lambda habit: habit.key)
def test_a_lessons_positions_are_solved_by_its_habit_and_tempt_a_costly_move(habit):
    lesson = lessons.by_key()[habit.key]
    assert len({problem.number for problem in lesson.problems}) == 10
    for problem in (lesson.example, *lesson.problems):
        position, plan = problem.position, list(map(parse_move, problem.plan.split()))
        assert player.choose(RULES, position)[1:] == (habit, plan)
        assert problem.costs[problem.tempting] >= 1
        assert player.broken(RULES, position, parse_move(problem.tempting), plan[0]) is habit
        assert player.broken(RULES, position, plan[0], plan[0]) is None


def test_no_habit_is_blamed_for_where_the_right_card_was_put():
    [problem] = (each for each in lessons.by_key()["waste"].problems if each.id == "13-7")
    played, better = parse_move("W-T7"), parse_move("W-T1")
    assert player.broken(RULES, problem.position, played, better) is None
    assert player.broken(RULES, problem.position, None, better).key == "waste"


def test_a_mistake_names_any_habit_that_it_goes_against():
    position = RULES.replay(parse_deck(stacked("8S 9H 9D 5S QH AC AD")))
    stopping, too_soon = (None, parse_move("T6-FC")), (parse_move("T1-T2"), DRAW)
    assert player.broken(RULES, position, *stopping).key == "foundations"
    assert player.broken(RULES, position, *too_soon).key == "king"
    assert player.broken(RULES, position, parse_move("T7-FD"), parse_move("T6-FC")) is None


def next_pass(position):
    """The top card of each three, by playing on."""
    while position.piles["S"]:
        position = RULES.apply(position, DRAW)
    position, tops = RULES.apply(position, TURN_OVER), []
    while position.piles["S"]:
        position = RULES.apply(position, DRAW)
        tops.append(position.top("W"))
    return format_cards(tops).split()


def test_the_threes_are_what_the_next_pass_deals():
    for problem in lessons.by_key()[STOCK].problems:
        position = problem.position
        shown = threes.of(RULES, position)
        taking = next(m for m in RULES.moves(position) if m.source == "W" and m != TURN_OVER)
        assert [three[-1] for three in shown["if_left"]] == next_pass(position)
        taken = RULES.apply(position, taking)
        assert [three[-1] for three in shown["if_taken"]] == next_pass(taken)


def test_the_threes_hold_no_card_that_is_not_yet_seen():
    first = lessons.by_key()["waste"].problems
    positions = [each.position for each in first if each.position.pass_number == 1]
    assert positions
    for position in positions:
        cards = [card for three in threes.of(RULES, position)["if_left"] for card in three]
        assert cards.count("??") == len(position.piles["S"])


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        (Counts(9, 9, 9, True), "Well played. The cards allowed no more."),
        (Counts(9, 9, 9, False), "Well played: you matched the coach, with no clear mistake."),
        (Counts(5, 4, 20, True), "Well played: you beat the coach, with no clear mistake."),
        (Counts(4, 9, 9, True), "You made no clear mistake. The coach got further on close calls."),
    ],
)
def test_a_deal_with_no_mistake_is_told_what_its_counts_bear_out(counts, said):
    assert takeaway(counts, None) == said


@pytest.mark.parametrize(
    ("counts", "is_harmless", "end"),
    [
        (Counts(9, 9, 9, True), True, "though it did no harm this time."),
        (Counts(5, 4, 20, True), False, "though you still beat the coach."),
        (
            Counts(3, 20, 30, True),
            True,
            "though it did no harm this time. The best possible slipped away at move 10.",
        ),
        (Counts(4, 9, 20, True), False, "and was your costliest mistake."),
    ],
)
def test_a_mistake_never_contradicts_the_counts(counts, is_harmless, end):
    fault = Fault(3, "S-W", None, "$9", None, is_harmless, slip=9)
    assert takeaway(counts, fault) == f"Drawing at move 4 usually costs about $9, {end}"


@pytest.mark.parametrize(
    ("reason", "is_shown"),
    [
        ("Leave the 7 of diamonds for now: the next pass shows it again.", True),
        ("Leave the 7 of diamonds: the later threes fall better with it left in.", True),
        ("Draw, to see new cards.", False),
    ],
)
def test_the_threes_are_offered_only_for_a_reason_that_turns_on_the_stock(reason, is_shown):
    position = lessons.by_key()[STOCK].problems[0].position
    assert bool(threes.behind(RULES, position, [DRAW], reason)) is is_shown
