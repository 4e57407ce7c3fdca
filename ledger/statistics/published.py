"""Other people's figures for the same rules."""

from dataclasses import dataclass

_TESTER = "Bill's Solitaire Tester 3.2 (roziturnbull.com), 10,000 deals without seeing hidden cards"
_BLAKE_AND_GENT = "Blake and Gent, JAIR 85 (2026): winnable with every card known, so a ceiling"


@dataclass(frozen=True)
class Published:
    source: str
    win_rate: float
    back_per_52_cents: int | None = None
    is_ceiling: bool = False


PUBLISHED = {
    ("klondike", "draw3-pass3"): Published(_TESTER, 0.086, 50_36),
    ("klondike", "draw1-pass1"): Published(_TESTER, 0.047, 49_03),
    ("klondike", "draw3-unlimited"): Published(_BLAKE_AND_GENT, 0.81945, is_ceiling=True),
    ("klondike", "draw1-unlimited"): Published(_BLAKE_AND_GENT, 0.905, is_ceiling=True),
}
