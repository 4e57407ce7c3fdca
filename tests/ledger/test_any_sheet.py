"""A random history, in a random layout and language, gives the right deals or a question."""

import csv
import io
import random
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate, groupby, zip_longest

import pytest
from babel.dates import format_date

from ledger.importing.problems import ChoiceNeeded, Unreadable
from tests.support.sheets import outcomes, read

KEYS = ("date", "cards", "money", "won", "lost", "game", "games", "running", "total", "year")
WORDS = {
    "en": "Date,Cards,Amount,Won,Lost,Game,Games,Running total,Total,Year",
    "fr": "Date,Cartes,Montant,Gagné,Perdu,Partie,Parties,Solde,Total,Année",
    "de": "Datum,Karten,Betrag,Gewinn,Verlust,Spiel,Spiele,Kontostand,Summe,Jahr",
    "es": "Fecha,Cartas,Importe,Ganado,Perdido,Partida,Partidas,Saldo,Total,Año",
    "it": "Data,Carte,Importo,Vinto,Perso,Partita,Partite,Saldo,Totale,Anno",
    "pt": "Data,Cartas,Valor,Ganho,Perda,Jogo,Jogos,Saldo,Total,Ano",
    "nl": "Datum,Kaarten,Bedrag,Winst,Verlies,Spel,Spellen,Saldo,Totaal,Jaar",
}
PLAYERS = ["North", "East", "South", "West"]


def net(cards):
    return 5 * cards - 52


def history(rng, least=1):
    day, deals = date(2024, 1, 1) + timedelta(days=rng.randrange(600)), []
    for _ in range(rng.randint(least, 6)):
        day += timedelta(days=rng.choice([1, 2, 9, 40]))
        deals += [(day, rng.choice([*range(16), 30, 52])) for _ in range(rng.randint(least, 4))]
    return deals


def by_day(deals):
    return [(day, [cards for _, cards in same]) for day, same in groupby(deals, lambda d: d[0])]


def as_text(rng, table):
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows(table)
    return text.getvalue()


def days_and_counts(found):
    return [(deal.played.date(), deal.score.cards) for deal in found]


def a_deal_a_row(deals, words):
    return [words["cards"]], [[day, cards] for day, cards in deals]


def signs_in_words(deals, words):
    rows = [[day, words["won" if net(n) > 0 else "lost"], abs(net(n))] for day, n in deals]
    return ["?", words["money"]], rows


def two_columns(deals, words):
    rows = [[day, max(net(n), 0) or "", max(-net(n), 0) or ""] for day, n in deals]
    return [words["won"], words["lost"]], rows


def running_total(deals, words):
    totals = accumulate(net(cards) for _, cards in deals)
    return [words["running"]], [[day, n] for (day, _), n in zip(deals, totals, strict=True)]


def across(deals, words):
    rows = [[day, *[*counts, "", "", ""][:4], sum(counts)] for day, counts in by_day(deals)]
    return [*(f"{words['game']} {n}" for n in (1, 2, 3, 4)), words["cards"]], rows


def by_player(deals, _words):
    return ["North", "East", "South", "West"], [[day, *counts] for day, counts in by_day(deals)]


def day_totals(deals, words):
    rows = [[day, len(counts), sum(counts)] for day, counts in by_day(deals)]
    return [words["games"], words["cards"]], rows


def no_header(deals, words):
    return None, [[day, n, words["won" if n == 52 else "lost"]] for day, n in deals]


LAYOUTS = [
    *(a_deal_a_row, signs_in_words, two_columns, running_total),
    *(across, by_player, day_totals, no_header),
]


def with_remarks(rng, header, rows):
    """Columns whose words are also those of totals, and whose numbers are no deals."""
    width = len(header)
    for row in rows:
        note = rng.choice(["", "", "average", "best", "total fluke", "won"])
        row.extend([*[""] * (width - len(row)), rng.randint(2, 30), note])
    header += ["Minutes", "Notes"]


def written(rng, layout, deals):
    language = rng.choice(list(WORDS))
    words = dict(zip(KEYS, WORDS[language].split(","), strict=True))
    header, rows = layout(deals, words)
    header = header and [words["date"], *header]
    if header and rng.random() < 0.3:
        with_remarks(rng, header, rows)
    has_year, is_once = not header or rng.random() < 0.6, rng.random() < 0.4
    form = rng.choice(
        ["yyyy-MM-dd", "long", "full", "d-MMM-yy", "dd.MM.yyyy"] if has_year else ["d MMM"]
    )
    above, is_year_a_column = [], not has_year and rng.random() < 0.5
    if not (has_year or is_year_a_column):
        above = [[f"Solitaire {deals[0][0].year}"], []]
    last = None
    for row in rows:
        day = row[0]
        row[0] = "" if is_once and day == last else format_date(day, form, locale=language)
        row[:0], last = [day.year] * is_year_a_column, day
    table = [[words["year"]] * is_year_a_column + header, *rows] if header else rows
    width = max(map(len, table))
    if layout is a_deal_a_row and "Notes" not in header and rng.random() < 0.4:
        table.append(
            [""] * (width - 2) + [rng.choice(["", words["total"]]), sum(n for _, n in deals)]
        )
        if not table[-1][-2] and len(deals) < 2:
            table.pop()  # no one adds up one deal
    if rng.random() < 0.3:
        box = [[]] * rng.randint(0, 2) + [["", words["total"], sum(n for _, n in deals)]]
        table = [
            [*row, *[""] * (width - len(row)), *more]
            for row, more in zip_longest(table, box, fillvalue=[])
        ]
    return as_text(rng, above + table)


def test_the_right_deals_or_a_question():
    tried, booked = Counter(), Counter()
    for seed in range(600):
        rng = random.Random(seed)
        deals, layout = history(rng), rng.choice(LAYOUTS)
        text = written(rng, layout, deals)
        tried[layout] += 1
        try:
            found = read(text, players=PLAYERS)
        except ChoiceNeeded:
            continue
        booked[layout] += 1
        assert days_and_counts(found) == deals, text
    # Asking about everything would pass the above.
    assert all(booked[each] > 0.75 * tried[each] for each in LAYOUTS if each is not day_totals)


def unseen(rng):
    """A word of no language."""
    word = "".join(rng.choice("bdfgklmz") + rng.choice("aeiou") for _ in range(4))
    return rng.choice([word, word.title()])


# Each of these gives a table, and its deals as (day, player, net), or None if it has no deals.


def plain_rows(deals):
    return [(day, "", net(cards)) for day, cards in deals]


def a_column_that_counts_games(rng, deals):
    rows = [[day, min(sum(counts), 52), len(counts)] for day, counts in by_day(deals)]
    return [["Date", "Cards", unseen(rng)], *rows], None


def a_column_of_names(rng, deals):
    names = [unseen(rng), unseen(rng)]
    rows = [[day, names[at % 2], cards] for at, (day, cards) in enumerate(deals)]
    return [["Date", unseen(rng), "Cards"], *rows], [(d, name, net(n)) for d, name, n in rows]


def a_column_of_anothers_counts(rng, deals):
    name, rows = unseen(rng), [[day, cards, rng.randrange(16)] for day, cards in deals]
    right = [each for d, a, b in rows for each in ((d, "", net(a)), (d, name, net(b)))]
    return [["Date", "Cards", name], *rows], right


def a_column_of_costs(rng, deals):
    cost = rng.choice([10, 26, 104])
    rows = [[day, cards, cost] for day, cards in deals]
    return [["Date", "Cards", unseen(rng)], *rows], [(d, "", 5 * n - cost) for d, n in deals]


def a_column_that_is_filled_only_late(rng, deals):
    early = [(date(2020, 1, 1) + timedelta(days=days), 7) for days in range(150)]
    rows = [*map(list, early), *([day, min(sum(n), 52), len(n)] for day, n in by_day(deals))]
    return [["Date", "Cards", unseen(rng)], *rows], None


def a_noted_sum(rng, deals):
    """One day ends in its sum, or each does. A sum of nothing cannot be told from a deal."""
    days, word, rows = by_day(deals), unseen(rng), []
    summed = rng.choice([days, [rng.choice(days)]])
    for day, counts in days:
        rows += [[day, cards, ""] for cards in counts]
        if (day, counts) in summed and sum(counts):
            rows.append([rng.choice([day, day, ""]), sum(counts), word])
    return [["Date", "Cards", rng.choice(["Note", "", unseen(rng)])], *rows], plain_rows(deals)


def a_labelled_figure(rng, deals):
    rows = [[day, cards] for day, cards in deals]
    rows.insert(rng.randint(0, len(rows)), [unseen(rng), rng.randrange(1, 53)])
    return [["Date", "Cards"], *rows], plain_rows(deals)


def a_title_with_stakes(rng, deals):
    title = [f"{unseen(rng)} $26 {unseen(rng)} $2"]
    return [title, ["Date", "Cards"], *deals], [(day, "", 2 * n - 26) for day, n in deals]


def names_as_headings(rng, deals):
    first, second, half = unseen(rng), unseen(rng), len(deals) // 2
    table = [["Date", "Cards"], [first], *deals[:half], [second], *deals[half:]]
    return table, [(d, first if at < half else second, net(n)) for at, (d, n) in enumerate(deals)]


@pytest.mark.parametrize(
    "kind",
    [
        *(a_column_that_counts_games, a_column_of_names, a_column_of_anothers_counts),
        *(a_column_of_costs, a_column_that_is_filled_only_late, a_noted_sum),
        *(a_labelled_figure, a_title_with_stakes, names_as_headings),
    ],
)
def test_words_that_the_reader_has_never_seen(kind):
    """It may book only the right deals, and if it asks, some answer must lead to them."""

    def as_rows(found):
        return [(d.played.date(), d.player, d.score.net_cents // 100) for d in found]

    for seed in range(40):
        rng = random.Random(seed)
        table, right = kind(rng, history(rng, least=2))
        text = as_text(rng, table)
        try:
            assert as_rows(read(text)) == right, text
        except Unreadable:
            assert right is None or right in map(as_rows, outcomes(text)), text
