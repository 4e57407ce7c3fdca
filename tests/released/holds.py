"""Comparing today's answers and exports with a release's. They may gain fields and columns."""

import csv
import io


def assert_holds(now, then, where="the answer"):
    if isinstance(then, dict):
        assert isinstance(now, dict), f"{where} was an object, and is {now!r}"
        for key, value in then.items():
            assert key in now, f"{where} has lost {key}"
            assert_holds(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        assert isinstance(now, list), f"{where} was a list, and is {now!r}"
        assert len(now) == len(then), f"{where} had {len(then)} items, and has {len(now)}"
        for place, item in enumerate(then):
            assert_holds(now[place], item, f"{where}[{place}]")
    else:
        # Python takes True and 1.0 for 1, and a typed client does not.
        assert (type(now), now) == (type(then), then), f"{where} was {then!r}, and is {now!r}"


def so_far(answer):
    """With no job worker, a review of an older kind waits to be completed."""
    is_pending = isinstance(answer, dict) and answer.get("code") == "review_pending"
    return answer["so_far"] if is_pending else answer


def assert_export_holds(now, then):
    """New columns come last, since a spreadsheet's formulas go by place."""
    now, then = _rows(now), _rows(then)
    assert_holds([row[: len(then[0])] for row in now], then, "the export")


def _rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8"), newline="")))
