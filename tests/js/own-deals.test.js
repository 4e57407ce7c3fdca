import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import { changed, moneyOf } from "../../static/js/own/playing.js";
import { shuffled } from "../../static/js/own/shuffle.js";
import { PACK } from "../../static/js/rules/klondike.js";

globalThis.crypto ??= webcrypto; // Node 18 has no global one

const HOUR = 3600 * 1000;
const VEGAS = { buy_in_cents: 5200, per_card_cents: 500, win_payout_cents: null };
const DRAW = { action: "moves", body: { moves: ["S-W"] } };

const deal = (more) => ({
  ...{ player_id: "ann", rules: "draw3-pass3", deck: PACK.join(" "), stakes: VEGAS, log: [] },
  ...{ coached: false, net_cents: -5200, turn: 0, booked: null, changes: [], dealt_at: 0 },
  ...more,
});

test("each byte that the shuffle accepts picks every first card equally often", (context) => {
  const firsts = new Map();
  for (let byte = 0; byte < 256; byte += 1) {
    const bytes = [byte];
    const random = context.mock.method(crypto, "getRandomValues", () => [bytes.shift() ?? 0]);
    const deck = shuffled();
    assert.deepEqual([...deck].sort(), [...PACK].sort());
    if (random.mock.callCount() === PACK.length)
      firsts.set(deck[0], (firsts.get(deck[0]) ?? 0) + 1);
    random.mock.restore();
  }
  assert.deepEqual([...firsts.values()], Array(52).fill(4));
});

test("moves join those that wait, but never a request that has been tried", () => {
  const twice = changed(changed(deal(), DRAW), DRAW);
  twice.changes[0].isTried = true;
  const { changes } = changed(twice, DRAW);
  assert.deepEqual(
    changes.map(({ body }) => body.moves.length),
    [2, 1],
  );
});

test("the money adds what the server has not heard, and a long break begins a session", () => {
  const books = { player_id: "ann", bankroll_cents: 10000, session_cents: -5200 };
  const deals = [
    deal({ booked: { net_cents: -5200 }, net_cents: -4700 }),
    deal({ player_id: "bob" }),
    deal({ dealt_at: HOUR }),
    deal({ dealt_at: 9 * HOUR, net_cents: 300 }),
  ];
  const after = (count) =>
    moneyOf({ ...books, played_at: 0, session_rules: "draw3-pass3" }, deals.slice(0, count));
  assert.deepEqual(after(3), { bankroll_cents: 5300, session_totals: { net_cents: -9900 } });
  assert.deepEqual(after(4), { bankroll_cents: 5600, session_totals: { net_cents: 300 } });
});
