"""The time and memory that exporting 100,000 deals takes, against a bare sqlite3 and csv loop."""

import csv
import io
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial

from benchmarks.books import Books, stocked_server
from benchmarks.harness import extra_megabytes, interleave, ratios, report, seconds
from ledger.export import DEAL_COLUMNS

ROUNDS = 7
QUERY = """
    SELECT d.played_at, d.offset_minutes, p.name, s.name, d.source, d.game, d.rules, d.cards,
           d.won, d.buy_in_cents, d.per_card_cents, d.payout_cents, d.note, d.id, s.id,
           d.coached, d.extra, t.id, r.par, r.coach_cards, g.deck
    FROM deal d JOIN play_session s ON s.pk = d.session_pk JOIN player p ON p.pk = s.player_pk
    JOIN sitting t ON t.pk = s.sitting_pk
    LEFT JOIN playthrough g ON g.deal_pk = d.pk AND g.status != 'playing'
    LEFT JOIN review r ON r.playthrough_pk = g.pk
    WHERE d.account_pk = 1 AND d.deleted_at IS NULL
    ORDER BY d.played_at, d.pk
"""


def bare_export(books: Books) -> bytes:
    """The same file by the shortest road: no HTTP, no SQLAlchemy and no formula guard."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(DEAL_COLUMNS.split(","))
    running = 0
    by_session: defaultdict[str, int] = defaultdict(int)
    places: defaultdict[str, int] = defaultdict(int)  # of sessions in a day, and deals in a session
    labels: dict[str, str] = {}
    with closing(sqlite3.connect(books.database)) as database:
        for (
            utc, offset, player, session, source, game, rules, cards,
            won, buy_in, per_card, payout, note, deal_id, session_id, coached, extra,
            sitting_id, par, coach_cards, deck,
        ) in database.execute(QUERY):  # fmt: skip
            net = payout - buy_in
            running += net
            by_session[session_id] += net
            local = (datetime.fromisoformat(utc) + timedelta(minutes=offset)).isoformat()
            zone = f"{'-' if offset < 0 else '+'}{abs(offset) // 60:02}:{abs(offset) % 60:02}"
            if session_id not in labels:
                places[local[:10]] += 1
                labels[session_id] = f"{local[:10]} #{places[local[:10]]}"
            places[session_id] += 1
            writer.writerow((
                local[:10], local[11:], player, session, source, game, rules, cards, won,
                f"{buy_in / 100:.2f}", f"{per_card / 100:.2f}", f"{payout / 100:.2f}",
                f"{net / 100:.2f}", f"{by_session[session_id] / 100:.2f}", f"{running / 100:.2f}",
                note, local + zone, deal_id, session_id, "", coached, extra,
                f"{running / 100:.2f}", sitting_id, par, coach_cards, "", "", deck, "", "", "", "",
                local[:7], labels[session_id], places[session_id],
            ))  # fmt: skip
    return text.getvalue().encode("utf-8-sig")


def download(books: Books) -> bytes:
    return books.client.call("GET", "/export/deals.csv").content


def main() -> bool:
    with stocked_server(100_000, per_session=50) as books:
        # A fresh worker has no freed memory in which an export could hide.
        books.server.restart()
        books.client.player_totals()
        memory = extra_megabytes(books.server, partial(download, books))
        assert download(books) == bare_export(books), "The two must write the same bytes"
        workbook = partial(books.client.call, "GET", "/export/history.xlsx")
        books.server.restart()
        books.client.player_totals()
        workbook_memory = extra_megabytes(books.server, workbook)
        workbook_seconds = seconds(workbook)
        taken = interleave(
            ROUNDS,
            bare=partial(seconds, partial(bare_export, books)),
            export=partial(seconds, partial(download, books)),
        )
    return all(
        [
            report("Bare loop", taken["bare"], "s"),
            report("Download of deals.csv", taken["export"], "s"),
            report("Download / bare loop", ratios(taken["export"], taken["bare"]), "x", at_most=2),
            report("Extra server memory", [memory], "MB", at_most=20),
            report("The workbook / bare loop", [workbook_seconds / min(taken["bare"])], "x"),
            report("Extra memory for the workbook", [workbook_memory], "MB", at_most=20),
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
