import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import { figuresOf } from "../../static/js/own/books.js";
import { changed, stateOf, unsentAgain } from "../../static/js/own/playing.js";
import { dealNamed, deckOf } from "../../static/js/own/practice.js";
import { shuffled } from "../../static/js/own/shuffle.js";
import { PACK } from "../../static/js/rules/klondike.js";

globalThis.crypto ??= webcrypto; // Node 18 has no global one

const HOUR = 3600 * 1000;
const VEGAS = { buy_in_cents: 5200, per_card_cents: 500, win_payout_cents: null };
const DRAW = { action: "moves", body: { moves: ["S-W"] } };

const deal = (more) => ({
  ...{ player_id: "ann", rules: "draw3-pass3", deck: PACK.join(" "), stakes: VEGAS, log: [] },
  ...{
    status: "playing",
    coached: false,
    net_cents: -5200,
    turn: 0,
    booked: null,
    changes: [],
    dealt_at: 0,
  },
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
  const upTo = (count) =>
    figuresOf({ ...books, played_at: 0, session_rules: "draw3-pass3" }, deals.slice(0, count));
  assert.deepEqual(upTo(3), {
    bankroll_cents: 5300,
    session_totals: { net_cents: -9900, deals: 1, wins: 0 },
  });
  assert.deepEqual(upTo(4), {
    bankroll_cents: 5600,
    session_totals: { net_cents: 300, deals: 1, wins: 0 },
  });
});

const after = (start, ...actions) =>
  actions.reduce(
    (was, action) => changed(was, action.action ? action : { action, body: {} }),
    start,
  );

test("practice undoes, redoes and restarts past new cards with no mark", () => {
  const undone = after(deal({ practice: true }), DRAW, DRAW, "undo", "undo", "redo");
  assert.deepEqual([undone.log, undone.undone, undone.coached], [["S-W"], ["S-W"], false]);
  assert.equal(stateOf(undone).undo_refusal, null);
  const again = stateOf(after(undone, "end", "restart"));
  assert.deepEqual([again.status, again.moves_made, again.can_redo], ["playing", 0, true]);
});

test("with no stakes undo is free, and passing a new card marks the deal", () => {
  const drawn = after(deal({ stakes: { ...VEGAS, buy_in_cents: 0, per_card_cents: 0 } }), DRAW);
  assert.deepEqual([stateOf(drawn).undo_refusal, drawn.coached], [null, false]);
  assert.equal(after(drawn, "restart").coached, true);
  assert.equal(stateOf(after(drawn, "end")).can_restart, false);
});

test("a deal that is sent again carries only the moves that stand", () => {
  const { changes } = unsentAgain(after(deal({ practice: true }), DRAW, DRAW, "undo", "end"));
  assert.deepEqual(
    changes.map(({ action, body }) => [action, body]),
    [
      ["moves", { moves: ["S-W"] }],
      ["end", {}],
    ],
  );
});

test("a practice address deals the server's cards, and a broken one none", () => {
  const named = (query) => dealNamed(new URLSearchParams(query));
  assert.match(deckOf(named("number=1")), /^JD 2D 9H JC 5D 7H 7C 5H KD .* 6S 9C 2H 6H$/);
  assert.deepEqual(named({ deck: PACK.join(" ") }), { deck: PACK.join(" ") });
  assert.deepEqual(["deck=AS+AS", "number=abc", "number=0"].map(named), [null, null, null]);
});
