import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { beforeEach, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { remember } from "../../static/js/lib/storage.js";
import { OwnDealer } from "../../static/js/own/dealer.js";
import * as store from "../../static/js/own/store.js";
import { json, replyWith } from "./support/server.js";

globalThis.crypto ??= webcrypto; // Node 18 has no global one

const BOOKS = {
  ...{ player_id: "ann", account_id: "a", rules: "draw3-pass3", bankroll_cents: 0 },
  stakes: { buy_in_cents: 5200, per_card_cents: 500, win_payout_cents: null },
  ...{ session_id: "tonight", session_cents: 0, session_rules: "draw3-pass3", played_at: 0 },
};
const DRAW = { action: "moves", body: { moves: ["S-W"] } };

const served = (more) => ({
  ...{ revision: 0, net_cents: -5200, player_id: "ann", status: "playing", bankroll_cents: -5200 },
  ...{ session_id: "tonight", session_totals: { net_cents: -5200, deals: 1, wins: 0 }, ...more },
});

/** A dealer with a deal on the table. It sends nothing unless it is asked to. */
async function dealt(context) {
  context.mock.method(globalThis, "setTimeout", () => 0);
  const dealer = new OwnDealer(BOOKS, {});
  await setImmediate(); // its first round of sending finds nothing
  return { dealer, state: dealer.deal("draw3-pass3") };
}

beforeEach(() => remember("table.deals", []));

test("a preview shows the cards that the move then gives, and stores nothing", async (context) => {
  const { dealer, state } = await dealt(context);
  const { piles } = dealer.preview(state, { move: "S-W" });
  assert.deepEqual([piles.W.includes("??"), store.deals()[0].log], [false, []]);
  assert.deepEqual((await dealer.send(state, DRAW)).piles, piles);
});

test("a tab that is behind is shown no card, and its move is refused", async (context) => {
  const { dealer, state } = await dealt(context);
  await dealer.send(state, DRAW);
  assert.equal(dealer.preview(state, { move: "S-W" }), null);
  await assert.rejects(dealer.send(state, DRAW), { code: "stale_revision" });
});

for (const [fate, answer, left] of [
  ["kept if it is open", json(200, { status: "playing" }), 1],
  ["forgotten if it is over", json(200, { status: "ended" }), 0],
  ["forgotten if it is gone", json(404, { code: "not_found" }), 0],
  ["kept if the server cannot say", json(503, {}), 1],
]) {
  test(`a deal that the page did not name is ${fate}`, async (context) => {
    const { dealer } = await dealt(context);
    store.confirm(store.deals()[0], served());
    replyWith(answer);
    await dealer.forgetEnded();
    assert.equal(store.deals().length, left);
  });
}

test("news of an earlier evening's deal changes the bankroll, and not tonight's total", async (context) => {
  const { dealer } = await dealt(context);
  const [deal] = store.deals();
  store.confirm(deal, served());
  const earlier = { session_id: "monday", session_totals: { net_cents: 300 }, bankroll_cents: 9 };
  store.confirm({ ...deal, id: "old", dealt_at: 1 }, served(earlier));
  const { bankroll_cents, session_totals } = dealer.figures;
  assert.deepEqual([bankroll_cents, session_totals.net_cents], [9, -5200]);
});
