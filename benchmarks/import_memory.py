"""What an import costs the server in memory, whatever the file's shape, and with others at once."""

import io
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import psutil
import requests
from openpyxl import Workbook

from benchmarks.harness import extra_megabytes, report
from ledger.export import DealLine, deals_csv
from ledger.importing.files.sheets import MAX_FILE_BYTES, MAX_ROWS
from tests.support.client import Client
from tests.support.server import Server

HEADROOM_BYTES = 500 * 10**6  # of address space, beyond what a warm worker has
SECONDS = 300
AT_ONCE = 6


def largest_export(count: int = MAX_ROWS) -> bytes:
    """As many rows as are allowed, with notes that bring it near the limit of bytes."""
    first, sessions = (
        datetime.fromisoformat("2020-01-01"),
        [str(uuid4()) for _ in range(count // 20)],
    )
    lines = (
        DealLine(
            *(first + timedelta(minutes=5 * n), 0, False, "Ann", "", "real", "klondike"),
            *("draw3-pass3", n % 52, False, 52_00, 5_00, None, n % 52 * 5_00, f"Café {n:020}"),
            *(str(uuid4()), sessions[n // 20], False, None, sessions[n // 20]),
        )
        for n in range(count)
    )
    return b"".join(deals_csv(lines))


def hand_kept(count: int) -> bytes:
    """A day's counts across the row."""
    first = datetime.now(UTC).date() - timedelta(days=count // 10)
    header = "Date," + ",".join(f"Game {n}" for n in range(1, 11))
    rows = (f"{first + timedelta(days=n)}" + f",{n % 52}" * 10 for n in range(count // 10))
    return "\n".join([header, *rows]).encode()


def small_workbook(stray_cell: str | None) -> bytes:
    book, file = Workbook(), io.BytesIO()
    for row in (["Date", "Cards"], [date(2026, 1, 5), 7]):
        book.active.append(row)
    if stray_cell:
        book.active[stray_cell] = "x"
    book.save(file)
    return file.getvalue()


def send(client: Client, file: bytes, query: str = "") -> requests.Response:
    headers = {"Authorization": f"Bearer {client.token}"}
    url = f"{client.url}/api/v1/import?{query}"
    return requests.post(url, data=file, headers=headers, timeout=SECONDS)


def capped(server: Server, clients: int = 1) -> list[Client]:
    """Warm the server's workers, and then cap their memory."""
    signed_up = [Client.sign_up(server.url) for _ in range(clients)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: send(signed_up[0], hand_kept(10), "dry_run=1"), range(24)))
    for worker in psutil.Process(server.process.pid).children():
        worker.rlimit(resource.RLIMIT_AS, (worker.memory_info().vms + HEADROOM_BYTES,) * 2)
    time.sleep(1)
    return signed_up


def cost(file: bytes, status: int = 200) -> tuple[float, float]:
    """The megabytes and seconds that it takes a fresh server."""
    with Server() as server:
        [client], answers, started = capped(server), [], time.perf_counter()
        megabytes = extra_megabytes(server, lambda: answers.append(send(client, file)))
        assert answers[0].status_code == status, answers[0].text[:300]
        return megabytes, time.perf_counter() - started


def all_at_once(file: bytes) -> tuple[float, Counter[int]]:
    with Server(workers=2) as server, ThreadPoolExecutor(AT_ONCE) as pool:
        clients, answers = capped(server, AT_ONCE), []
        megabytes = extra_megabytes(
            server, lambda: answers.extend(pool.map(lambda each: send(each, file), clients))
        )
    assert all(each.status_code == 200 or "Retry-After" in each.headers for each in answers)
    return megabytes, Counter(each.status_code for each in answers)


def main() -> bool:
    largest = largest_export()
    assert 0.95 * MAX_FILE_BYTES < len(largest) <= MAX_FILE_BYTES, len(largest)
    plain, stray = (cost(small_workbook(cell))[0] for cell in (None, "H1048576"))
    (_, short_seconds), (across, long_seconds) = (cost(hand_kept(n)) for n in (30_000, MAX_ROWS))
    together, statuses = all_at_once(largest)
    print(f"{AT_ONCE} of the largest at once: {dict(statuses)}")
    return all(
        [
            report("A small workbook", [plain], "MB"),
            report("The same with a stray cell in its last row", [stray], "MB"),
            report("The stray cell's own cost", [stray - plain], "MB", at_most=30),
            report("80 MB of commas, refused", [cost(b"," * MAX_FILE_BYTES, 413)[0]], "MB", 300),
            report("300,000 deals across", [across], "MB", at_most=300),
            report("Their time / that of 30,000", [long_seconds / short_seconds], "x", at_most=12),
            report(f"The largest export, {AT_ONCE} at once", [together], "MB", at_most=300),
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
