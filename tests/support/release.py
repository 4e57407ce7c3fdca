"""Record what a release offers and stores, for every later version to be tested against.

    python -m tests.support.release [CHECKOUT]

It runs the code in CHECKOUT, or in this one, and adds a folder to tests/data/released. It needs
Chromium and PostgreSQL. When the product learns to store something new, add a sample of that to
tests/released/recording first.
"""

import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.released import opening, phone, table
from tests.released.folders import RELEASED, write
from tests.released.recording import answers, books, databases, phones, play, tables, together
from tests.released.recording.checkout import Checkout
from tests.support.browser import LEAN, find_chromium
from tests.support.server import ROOT


@contextmanager
def chromium():
    """Gives a function that opens a new phone on a server."""
    with sync_playwright() as playwright:
        executable = find_chromium(playwright.chromium)
        browser = playwright.chromium.launch(executable_path=executable, args=[LEAN])
        yield lambda url: browser.new_context(base_url=url, **phone.OPTIONS).new_page()
        browser.close()


def record_books(checkout, folder, data_dir, new_phone):
    """Returns the phones and the table, each with what it has not sent."""
    with checkout.server(data_dir, jobs=True) as server:
        ann = books.sign_up(server.url)
        reviewed = play.reviewed_money_deal(ann)
        server.jobs = False
        server.restart()
        deleted = books.fill(ann)
        shared, finish_the_daily_deal = together.record(ann.url)
        owed, unfinished = play.deal_with_a_review_owed(ann), play.unfinished_deals(ann)
        playthroughs = [reviewed, owed, play.finished_real_deal(ann), *unfinished]
        new_page = partial(new_phone, server.url)
        put_away = phones.record(server.url, new_page), tables.record(server.url, new_page)
        sign_ins = {"password": books.ANN, "token": ann.token}
        sign_ins |= {"browsers": books.cookies(new_page), "made_at": int(time.time())}

        write(folder / "sign-ins.json", sign_ins, depth=2)
        write(folder / "answers.json", answers.of_reads(ann, playthroughs, reviewed))
        write(folder / "bookmarks.json", answers.pages(ann, playthroughs, reviewed))
        (folder / "own-log.csv").write_bytes(books.OWN_LOG)
        for name in ("deals.csv", "sessions.csv"):
            (folder / name).write_bytes(ann.call("GET", f"/export/{name}").content)
        databases.record(checkout, data_dir, folder)

        # The backup is made. What follows is what a later version must be able to do with it.
        requests = [request for steps in unfinished.values() for request in steps]
        requests += [(f"{path}/restore", {}) for path in deleted]
        write(folder / "next-steps.json", answers.of_writes(ann, requests))
        write(folder / "together.json", shared | {"left_open": finish_the_daily_deal()}, depth=4)
        server.jobs = True
        server.restart()
        review = answers.only(("par", "proven", "cards"), play.finished_review(ann, owed))
        write(folder / "owed-review.json", {"path": f"{owed}/review", "answer": review})
    return put_away


def record_sending(checkout, folder, put_away, scratch, new_phone):
    """Store each phone with the books that the release itself makes of its queue."""
    (folder / "phones").mkdir()
    for name, stored in put_away.items():
        with checkout.server(opening.in_place(folder, scratch / name)) as server:
            pad = phone.bring_back(new_phone(server.url), stored).open().wait_until_sent()
            sent = stored | {"books": phone.books_of(pad)}
            pad.page.context.close()
        write(folder / "phones" / f"{name}.json", sent, depth=5)


def record_resuming(checkout, folder, stored, scratch, new_phone):
    """Store the table with the positions that the release itself makes of its moves."""
    with checkout.server(opening.in_place(folder, scratch / "table")) as server:
        page = new_phone(server.url)
        table.bring_back(page, stored)
        for deal in stored["deals"]:
            deal["answer"] = answers.only(answers.OF_A_MOVE, table.resume(page, deal))
        page.context.close()
    write(folder / "table.json", stored, depth=2)


def require_no_paths(folder, *places):
    """A record is published, and must mean the same on any machine."""
    for file in filter(Path.is_file, folder.rglob("*")):
        for place in places:
            assert f"{place}/".encode() not in file.read_bytes(), f"{file.name} names {place}."


def main(path=ROOT):
    with tempfile.TemporaryDirectory() as temporary, chromium() as new_phone:
        scratch = Path(temporary)
        checkout = Checkout(Path(path).resolve(), scratch)
        target, folder = RELEASED / checkout.name(), scratch / "release"
        if target.exists():
            sys.exit(f"{target.name} is recorded already, and a record is never remade.")
        folder.mkdir()
        checkout.run_ours("tests.released.recording.interface", folder)
        pads, unsent_moves = record_books(checkout, folder, scratch / "data", new_phone)
        record_sending(checkout, folder, pads, scratch, new_phone)
        record_resuming(checkout, folder, unsent_moves, scratch, new_phone)
        require_no_paths(folder, checkout.path, scratch.parent, ROOT, Path.home(), sys.prefix)
        shutil.copytree(folder, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
