import json

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from hypothesis import example, given
from hypothesis import strategies as st

from ledger.totals import Totals
from models import Status
from routes.quick_json import QuickJSON

APP = Flask(__name__)
TEXT = st.text(st.characters(exclude_categories=()))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.datetimes() | TEXT,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(TEXT, inner),
    max_leaves=10,
)


def read(provider, value):
    return json.loads(provider(APP).response(value).data.decode("ascii"), object_pairs_hook=list)


@given(VALUES)
@example({"b": "Zoë \\é ♠ 🂡", "a": [Totals(1), Status.WON]})
@example([10**30, "\ud800", {7: 1}])
def test_an_answer_is_ascii_and_reads_as_flasks_own(value):
    assert read(QuickJSON, value) == read(DefaultJSONProvider, value)
