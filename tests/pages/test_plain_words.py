"""The pages keep the code's own words, listed in docs/developer/architecture.md, to themselves."""

import re

OUR_WORDS = re.compile(r"\b(book(s|ed)?|seats?|mend|pad|playthroughs?|sittings?)\b", re.IGNORECASE)
PAGES = (
    "/",
    "/shell",
    "/history",
    "/stats",
    "/account",
    "/paper",
    "/sessions/new",
    "/more",
    "/nowhere",
)


def our_words_on(visitor):
    # The pad lies in a template, whose text counts only if it is asked for.
    return OUR_WORDS.findall(" ".join(visitor.page.find_all(string=True)))


def test_no_page_speaks_them_to_a_guest(guest):
    for path in PAGES:
        assert our_words_on(guest.open(path)) == [], path
    assert our_words_on(guest.open_last_session()) == []
    assert our_words_on(guest.follow(".action a")) == []


def test_nor_once_they_have_an_account(guest):
    assert our_words_on(guest.keep_books()) == []
    assert our_words_on(guest.open("/account")) == []
