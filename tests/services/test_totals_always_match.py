"""Whatever happens, and in whatever order, every total equals the sum of its deals."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.support.api import Api

counts = st.integers(0, 52)
prices = st.integers(0, 100_00)
times = st.integers(0, 6).map(lambda n: datetime(2026, 3, 1, tzinfo=UTC) + timedelta(hours=3 * n))


def totals_of(deals):
    paid = sum(deal["buy_in"] for deal in deals)
    returned = sum(deal["per_card"] * deal["cards"] for deal in deals)
    return {
        "deals": len(deals),
        "wins": sum(deal["cards"] == 52 for deal in deals),
        "cards": sum(deal["cards"] for deal in deals),
        "buy_in_cents": paid,
        "payout_cents": returned,
        "net_cents": returned - paid,
    }


class Books(RuleBasedStateMachine):
    players, sessions, deals = Bundle("players"), Bundle("sessions"), Bundle("deals")

    def __init__(self, client):
        super().__init__()
        self.api = Api.sign_up(client)
        self.since = {}
        self.session_of = {}
        self.deal_of = {}

    @initialize(target=players)
    def first_player(self):
        return self.api.player["id"]

    @initialize(target=players)
    def second_player(self):
        return self.api.post("/players", {"name": "Cy"}, 201)["id"]

    @rule(target=sessions, player=players, buy_in=prices, per_card=prices)
    def open_session(self, player, buy_in, per_card):
        key = self.api.open_session(player_id=player, buy_in_cents=buy_in, per_card_cents=per_card)
        self.session_of[key] = {"player": player, "buy_in": buy_in, "per_card": per_card}
        return key

    @rule(target=deals, session=sessions, cards=counts, at=times)
    def log(self, session, cards, at):
        key = str(uuid4())
        self.api.log(cards, id=key, session_id=session, played_at=at.isoformat())
        terms = self.session_of[session]
        self.deal_of[key] = terms | {"session": session, "cards": cards, "at": at, "live": True}
        return key

    @rule(deal=deals, cards=counts)
    def repeat(self, deal, cards):
        self.api.post("/deals", {"id": deal, "cards": cards})

    @rule(deal=deals, cards=counts, at=times, session=sessions)
    def correct(self, deal, cards, at, session):
        live = self.deal_of[deal]["live"]
        changes = {"cards": cards, "played_at": at.isoformat(), "session_id": session}
        self.api.patch(f"/deals/{deal}", changes, 200 if live else 409)
        if live:
            self.deal_of[deal] |= {"cards": cards, "at": at, "session": session}

    @rule(deal=deals)
    def delete(self, deal):
        self.api.delete(f"/deals/{deal}")
        self.deal_of[deal]["live"] = False

    @rule(deal=deals)
    def restore(self, deal):
        self.api.post(f"/deals/{deal}/restore")
        self.deal_of[deal]["live"] = True

    @rule(session=sessions)
    def delete_and_restore_session(self, session):
        assert self.api.delete(f"/sessions/{session}")["totals"] == totals_of([])
        self.api.post(f"/sessions/{session}/restore")

    @rule(session=sessions, player=players, per_card=prices, reprice=st.booleans())
    def edit_session(self, session, player, per_card, reprice):
        changes = {"player_id": player, "per_card_cents": per_card, "reprice": reprice}
        self.api.patch(f"/sessions/{session}", changes)
        terms = self.session_of[session]
        terms |= {"player": player, "per_card": per_card}
        for deal in self.deal_of.values():
            if reprice and deal["session"] == session:
                deal.update(terms)

    @rule(player=players, at=times)
    def move_bankroll_start(self, player, at):
        self.api.patch(f"/players/{player}", {"bankroll_since": at.isoformat()})
        self.since[player] = at

    @invariant()
    def totals_equal_the_deals(self):
        live = [deal for deal in self.deal_of.values() if deal["live"]]
        for session in self.api.get("/sessions"):
            its = [deal for deal in live if deal["session"] == session["id"]]
            assert session["totals"] == totals_of(its)
            if its:
                assert session["started_at"] == min(deal["at"] for deal in its).isoformat()
        for player in self.api.get("/me")["players"]:
            key = player["id"]
            theirs = [deal for deal in live if self.session_of[deal["session"]]["player"] == key]
            assert totals_of(theirs).items() <= player["totals"].items()
            counted = [deal for deal in theirs if deal["at"] >= self.since.get(key, deal["at"])]
            assert player["bankroll_cents"] == totals_of(counted)["net_cents"]
        exported = sum(Decimal(row["net"]) for row in self.api.export())
        assert exported * 100 == totals_of(live)["net_cents"]


def test_totals_always_equal_the_deals(client):
    quick = settings(max_examples=25, stateful_step_count=30)
    run_state_machine_as_test(lambda: Books(client), settings=quick)
