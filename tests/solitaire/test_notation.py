import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire.cards import SUITS, NotationError
from solitaire.decks import PACK, format_cards, numbered_deck, parse_deck
from solitaire.moves import parse_move

WHOLE = format_cards(PACK)


@given(st.permutations(PACK))
def test_a_deck_reads_back_in_every_spelling(deck):
    text = format_cards(deck)
    friendly = (
        text.lower().replace("t", "10").replace("h", "♥️").replace("s", "♠").replace(" ", ",\n")
    )
    digits = "".join(f"{card.rank:02}{SUITS.index(card.suit) + 1}" for card in deck)
    assert parse_deck(text) == parse_deck(friendly) == parse_deck(digits) == tuple(deck)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WHOLE.replace("KS", "7H"), "7H appears 2 times, KS is missing"),
        (WHOLE.removesuffix(" KS"), "KS is missing. It has 51 cards"),
        (WHOLE.replace("KS", "KX"), "'KX' is not a card"),
        ("141", "'141' is not a card"),
        ("", "0 cards"),
    ],
)
def test_a_bad_deck_names_the_card(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_deck(text)


def test_deal_617_starts_as_it_does_in_microsoft_freecell():
    assert format_cards(numbered_deck(617)[:8]) == "7D AD 5C 3S 5S 8C 2D AH"


@given(st.text(max_size=12) | st.from_regex(r"[SWTF][0-9H]?-[SWTF][0-9H]?(:\d{1,4})?"))
def test_any_text_is_a_move_that_reads_back_or_a_notation_error(text):
    try:
        move = parse_move(text)
    except NotationError:
        return
    assert parse_move(str(move)) == move
