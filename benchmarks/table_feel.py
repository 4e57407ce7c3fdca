"""How soon a tap shows, and how smoothly a run drags, on a phone with its processor slowed."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from uuid import uuid4

from playwright.sync_api import CDPSession, Page, sync_playwright

from benchmarks.harness import Samples, report
from ledger import clock
from solitaire.moves import parse_move
from tests.support.browser import LEAN, PHONE, find_chromium
from tests.support.play import Seat, stacked
from tests.support.server import Server

SLOWDOWN = 4
FRAME_MS = 1000 / 60
ROUNDS, TAPS, DRAGS, DRAG_FRAMES = 3, 4, 5, 120
LAGS_MS = (0, 500)
TAP_SECONDS, SETTLING_SECONDS = 0.08, 1.1
DECK = stacked("KD AS KC KH QD QC KS", "QH JS TH 9S 8H")

# A message posted from a frame's callback runs once that frame has been painted.
_TIME_TAPS = """() => {
  window.lags = [];
  let tappedAt = null;
  const note = ({ target, timeStamp }) => (tappedAt = target.closest("#board") && timeStamp);
  for (const type of ["pointerdown", "pointerup"]) addEventListener(type, note, { capture: true });
  const onChange = (changes) => {
    const hasMoved = changes.some(({ target, oldValue }) => target.dataset.pile !== oldValue);
    const isFaceLate = document.querySelector(".card[data-pile=W]:not([data-face])");
    if (!hasMoved || isFaceLate || tappedAt === null) return;
    const [since, painted] = [tappedAt, new MessageChannel()];
    tappedAt = null;
    painted.port1.onmessage = () => lags.push(performance.now() - since);
    requestAnimationFrame(() => painted.port2.postMessage(null));
  };
  const watched = { subtree: true, attributeFilter: ["data-pile"], attributeOldValue: true };
  new MutationObserver(onChange).observe(document.getElementById("board"), watched);
}"""
# The least that this machine and browser take to show any tap.
_BARE_PAGE = """<meta name="viewport" content="width=device-width">
<div id="board" style="height: 90vh; touch-action: none" onpointerup="
  const box = this.firstChild;
  box.dataset.pile = box.style.translate = box.dataset.pile === '50px' ? '0px' : '50px';
"><div style="width: 50px; height: 70px; background: red; transition: translate 0.2s"></div></div>
<button id="undo">Undo</button>"""
_NOTE_FRAMES = """() => {
  const noted = (window.frameTimes = []);
  const note = (at) => frameTimes === noted && noted.push(at) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


def touch(browser: CDPSession, kind: str, *points: tuple[float, float]) -> None:
    fingers = [{"x": across, "y": down} for across, down in points]
    browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def frames_to_show(page: Page, browser: CDPSession, point: tuple[float, float]) -> Samples:
    """From the touch that decides the move until the frame that begins it is painted."""
    page.evaluate("lags.length = 0")
    undo = page.locator("#undo").bounding_box()
    assert undo
    for spot in [point, (undo["x"] + 10, undo["y"] + 10)] * TAPS:
        touch(browser, "touchStart", spot)
        time.sleep(TAP_SECONDS)
        touch(browser, "touchEnd")
        # Asking the page whether it has settled would take the processor from it.
        time.sleep(SETTLING_SECONDS)
    lags = page.evaluate("lags")
    assert len(lags) == TAPS, "A tap moved no card."
    return [lag / FRAME_MS for lag in lags]


def percent_dropped(seat: Seat, browser: CDPSession) -> float:
    """While a finger carries six cards to and fro, reporting once a frame."""
    x, y = seat.grip(parse_move("T7-T2:6"))
    touch(browser, "touchStart", (x, y))
    seat.page.evaluate(_NOTE_FRAMES)
    started = time.perf_counter()
    for step in range(DRAG_FRAMES):
        away = 4 * min(step, DRAG_FRAMES - step) + 20
        touch(browser, "touchMove", (x - away, y + away / 2))
        time.sleep(max(0, started + (step + 1) * FRAME_MS / 1000 - time.perf_counter()))
    times = seat.page.evaluate("() => { const all = frameTimes; frameTimes = []; return all }")
    touch(browser, "touchEnd")
    seat.settle()
    due = round((times[-1] - times[0]) / FRAME_MS)
    return float(100 * (1 - (len(times) - 1) / due))


def money_deal(page: Page) -> Seat:
    """The player's own deal with a long run in it, and marked so that Undo passes new cards."""
    seat = Seat(page).practise(DECK)  # which makes a guest
    dealt = {"on_device": True, "id": str(uuid4()), "dealt_at": clock.now().isoformat()}
    seat.id = seat.post("/playthroughs", dealt | {"deck": DECK, "rules": "draw1-pass1"})["id"]
    seat.play_elsewhere(*["S-W", "W-T7"] * 5, "S-W")
    seat.post(f"/playthroughs/{seat.id}/undo", {"revision": 1, "helped": True})
    page.goto("/play")
    page.wait_for_selector(".card")
    seat.settle()
    return seat


@contextmanager
def slowed(page: Page, lag_ms: int = 0) -> Iterator[CDPSession]:
    """One page at a time, since slowing a page keeps a processor busy."""
    browser = page.context.new_cdp_session(page)
    link = {"offline": False, "latency": lag_ms, "downloadThroughput": -1, "uploadThroughput": -1}
    browser.send("Network.enable")
    browser.send("Network.emulateNetworkConditions", link)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield browser
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    browser.detach()


def main() -> bool:
    with Server() as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=[LEAN]
        )
        page, bare_page = (
            chromium.new_context(base_url=server.url, device_scale_factor=2, **PHONE).new_page()
            for _ in range(2)
        )
        seat = money_deal(page)
        bare_page.set_content(_BARE_PAGE)
        page.evaluate(_TIME_TAPS)
        bare_page.evaluate(_TIME_TAPS)
        spots = {
            "the stock": seat.grip(parse_move("S-W")),
            "a card": seat.grip(parse_move("T2-FS")),
        }
        bare: list[float] = []
        taps: dict[tuple[str, int], list[float]] = defaultdict(list)
        for _ in range(ROUNDS):
            for lag_ms in LAGS_MS:
                with slowed(bare_page) as browser:
                    bare += frames_to_show(bare_page, browser, (30, 30))
                with slowed(page, lag_ms) as browser:
                    for name, spot in spots.items():
                        taps[name, lag_ms] += frames_to_show(page, browser, spot)
        with slowed(page) as browser:
            dropped = [percent_dropped(seat, browser) for _ in range(DRAGS)]
    report("A tap on a page of one box shows after", bare, "frames")
    verdicts = [
        report(
            f"Later on {name}, with {lag_ms} ms of lag",
            [each - median(bare) for each in frames],
            "frames",
            at_most=1,
        )
        for (name, lag_ms), frames in taps.items()
    ]
    return all([*verdicts, report("Frames that a drag drops", dropped, "%", at_most=5)])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
