// What an earlier release left on a phone, and entries that the server never took.
// test_pad_mirrors.py compares the rest with the server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { booksAt } from "../../static/js/pad/books.js";
import { upgradedEntry, upgradedSnapshot } from "../../static/js/pad/upgrading.js";

const AT = "2024-03-01T20:00:00+00:00";
const prices = (buy_in_cents) => ({
  rules: "draw3-pass3",
  stakes: { buy_in_cents, per_card_cents: 500, win_payout_cents: null },
});
const GAME = {
  key: "klondike",
  wins: [52],
  long_break_seconds: 4 * 3600,
  empty_seat: { player: { id: null, name: "Me", bankroll_cents: 0 }, ...prices(5200) },
};

/** As the first release stored it, with no word of sittings. */
function oldSeat(id, buyInCents, isPlaying) {
  const { rules, stakes } = prices(buyInCents);
  const totals = { deals: 1, wins: 0, cards: 0, net_cents: -buyInCents };
  const session = { id: `${id}'s`, name: "", rules, ...stakes, totals, last_played_at: AT };
  const player = { id, name: id, bankroll_cents: -buyInCents };
  return { player, rules, stakes, deals: [], session: isPlaying ? session : null };
}

function books(seats, ...entries) {
  const usual = { format: 2, status: "new", account_id: "ours", game: "klondike", at: AT };
  const queue = entries.map((entry) => ({ ...usual, ...entry }));
  const snapshot = upgradedSnapshot({ account_id: "ours", is_guest: false, seats });
  return booksAt(Date.parse(AT), GAME, snapshot, queue);
}

test("an old snapshot's sessions at the same prices are one sitting", () => {
  const seats = [oldSeat("Al", 2600, true), oldSeat("Bo", 100, true), oldSeat("Cy", 2600, true)];
  const names = books(seats).sittings.map(({ members }) => members.map(({ name }) => name));
  assert.deepEqual(names, [["Al", "Cy"], ["Bo"]]);
});

for (const [format, netCents] of [
  [1, -5200],
  [2, -2600],
]) {
  test(`a latecomer's deal in format ${format} is priced as it will be sent`, () => {
    const deal = upgradedEntry({ format, kind: "deal", id: "1", player_id: "Bo", cards: 0 });
    const { seats } = books([oldSeat("Al", 2600, true), oldSeat("Bo", 5200, false)], deal);
    assert.equal(seats[1].session.netCents, netCents);
  });
}

test("putting back a refused deal does not bring it into the total", () => {
  const its = { id: "1", player_id: "Al" };
  const copy = { id: "1", cards: 52, won: true, net_cents: 23400, played_at: AT };
  const { seats } = books(
    [oldSeat("Al", 2600, true)],
    { ...its, kind: "deal", cards: 52, status: "refused" },
    { ...its, kind: "undo" },
    { ...its, kind: "restore", deal: copy, session_id: null },
  );
  assert.equal(seats[0].session.netCents, -2600);
});

test("undoing a deal from before a fresh start leaves the bankroll alone", () => {
  const seat = oldSeat("Al", 2600, true);
  seat.deals = [{ id: "1", cards: 0, won: false, net_cents: -2600, played_at: AT }];
  Object.assign(seat.player, { bankroll_cents: 0, bankroll_since: "2024-03-01T20:01:00+00:00" });
  const [shown] = books([seat], { kind: "undo", id: "1", player_id: "Al" }).seats;
  assert.deepEqual([shown.session.netCents, shown.bankrollCents], [0, 0]);
});

test("another account's End for everyone ends nothing here", () => {
  const end = { kind: "end-all", account_id: "theirs", player_id: "Zed" };
  assert.equal(books([oldSeat("Al", 2600, true)], end).sittings.length, 1);
});
