"""What History costs with 100,000 deals behind it, against one year's 18,250 at the same pace."""

import sys
from contextlib import ExitStack
from datetime import timedelta
from functools import partial

from benchmarks.books import stocked_server
from benchmarks.harness import interleave, ratios, report, seconds
from benchmarks.stats import signed_in_browser

PER_EVENING = 50
HISTORIES = {"year": 365 * PER_EVENING, "long": 100_000}
PAGES = {
    "History": "/history",
    "A month of its first year": "/history?from=2020-03-01&to=2020-03-31",
}
ROUNDS = 21


def main() -> bool:
    verdicts = []
    with ExitStack() as servers:
        visits = {}
        for name, deals in HISTORIES.items():
            stocking = stocked_server(deals, per_session=PER_EVENING, apart=timedelta(days=1))
            books = servers.enter_context(stocking)
            visits[name] = servers.enter_context(signed_in_browser(books)), books.server.url
        for label, path in PAGES.items():
            opening = {name: partial(each.get, url + path) for name, (each, url) in visits.items()}
            assert all("calendar" in each().text for each in opening.values())
            taken = interleave(ROUNDS, **{n: partial(seconds, go) for n, go in opening.items()})
            report(label, [1000 * each for each in taken["long"]], "ms")
            longer = ratios(taken["long"], taken["year"])
            verdicts.append(report("  against one year's", longer, "x", at_most=1.25))
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
