"""How many deals ended with 0, 1, .. 52 cards, for two programs playing draw 3, three passes."""


def _spread(text):
    return dict(enumerate(map(int, text.split())))


COUNTS_BY_PLAYER = {
    "Plays greedily": _spread(
        "31 82 106 114 107 99 87 70 65 49 42 24 14 23 11 13 8 5 5 5 7 1 1 3 1 0 1 2 1 1 0 "
        "2 1 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 18 "
    ),
    "Looks ahead": _spread(
        "35 51 74 84 74 73 62 77 49 44 50 27 24 19 17 18 10 7 5 3 5 2 3 3 5 3 3 1 0 0 1 2 "
        "0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 168 "
    ),
}
