import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { Refused } from "../../static/js/lib/requests.js";
import { changed, replay, stateOf } from "../../static/js/own/playing.js";
import { bestPlace, pressStock } from "../../static/js/play/intents.js";
import { Table } from "../../static/js/play/table.js";
import { COLUMNS, FOUNDATIONS, PACK } from "../../static/js/rules/klondike.js";
import { sweepSteps } from "../../static/js/rules/view.js";

globalThis.crypto ??= webcrypto; // Node 18 has no global one

const TOPS = { 0: "AS", 7: "9H", 13: "8C", 18: "AH", 22: "KC", 25: "KH", 27: "KS" };
const [ACE, EIGHT, OTHER_ACE, KING] = [0, 13, 18, 22];
const rest = PACK.filter((card) => !Object.values(TOPS).includes(card)).reverse();
const DECK = PACK.map((_, id) => TOPS[id] ?? rest.shift()).join(" ");
const LAYOUT = {
  piles: [
    { name: "S", role: "stock" },
    { name: "W", role: "waste" },
    ...FOUNDATIONS.map((name) => ({ name, role: "foundation", mark: name[1] })),
    ...COLUMNS.map((name) => ({ name, role: "column", mark: "K" })),
  ],
};

/** A table whose dealer plays by the real rules and, if it is slow, answers only when told to. */
async function seated({ isSlow = false, practice = true } = {}) {
  const stakes = { buy_in_cents: 5200, per_card_cents: 500, win_payout_cents: null };
  const seat = { requests: [], held: [], told: [], drawn: null, refusal: null };
  seat.deal = {
    ...{ id: "deal", rules: "draw3-pass3", deck: DECK, stakes, practice, log: [] },
    ...{ status: "playing", coached: false, turn: 0, booked: null, changes: [] },
  };
  const dealer = {
    preview: isSlow ? undefined : (state) => state,
    resume: async (state) => ({ state, changes: [], isOvertaken: false }),
    fetch: async () => stateOf(seat.deal),
    sweep: async () => sweepSteps(replay(seat.deal).position),
    async send(_state, change) {
      seat.requests.push(change.body.moves?.join(" ") ?? change.action);
      if (isSlow) await new Promise((go) => seat.held.push(go));
      if (seat.refusal) throw seat.refusal;
      seat.deal = changed(seat.deal, change);
      return stateOf(seat.deal);
    },
  };
  const view = {
    glimpse: async () => {},
    guess: (table) => (seat.drawn = table),
    confirm: (_state, _before, _cause, table) => (seat.drawn = table),
    tell: (message) => seat.told.push(message),
    offerHelp: () => seat.told.push("offer"),
    busy() {},
    pace: () => 0,
  };
  seat.table = new Table({ layout: LAYOUT, has_free_undo: practice }, view, dealer);
  seat.pileOf = (id) => Object.entries(seat.drawn.card_ids).find(([, ids]) => ids.includes(id))[0];
  seat.answer = async (times = Infinity) => {
    await tick();
    for (let left = times; left && seat.held.length; left -= 1) {
      seat.held.shift()();
      await tick();
    }
  };
  await seat.table.open(() => stateOf(seat.deal), "deal");
  await tick();
  return seat;
}

test("fast input is played in order, and a card with nowhere to go says so", async () => {
  const { table, requests } = await seated();
  const taps = [pressStock, bestPlace(KING), bestPlace(ACE)].map((choose) => table.play(choose));
  assert.deepEqual(await Promise.all(taps), [true, false, true]);
  assert.deepEqual(requests, ["S-W", "T1-FS"]);
});

test("moves are drawn ahead of a slow dealer, and go in one request", async () => {
  const { table, requests, pileOf, answer } = await seated({ isSlow: true });
  for (const card of [ACE, EIGHT, OTHER_ACE]) table.play(bestPlace(card));
  assert.deepEqual([ACE, EIGHT, OTHER_ACE].map(pileOf), ["FS", "T2", "FH"]);
  await answer();
  assert.deepEqual(requests, ["T1-FS", "T3-T2 T4-FH"]);
});

for (const answered of [0, 1]) {
  test(`an undo is drawn at once after ${answered} answers, and the next tap is played`, async () => {
    const { table, requests, pileOf, answer } = await seated({ isSlow: true });
    table.play(bestPlace(EIGHT));
    await answer(answered);
    table.undo();
    assert.equal(pileOf(EIGHT), "T3");
    table.play(bestPlace(EIGHT));
    await answer(1 - answered);
    assert.equal(pileOf(EIGHT), "T3");
    await answer();
    assert.deepEqual([requests, pileOf(EIGHT)], [["T3-T2", "undo", "T3-T2"], "T2"]);
  });
}

test("two undos behind moves in flight go back two moves, and never flicker", async () => {
  const { table, pileOf, answer, held } = await seated({ isSlow: true });
  for (const card of [ACE, EIGHT, OTHER_ACE]) table.play(bestPlace(card));
  table.undo();
  table.undo();
  do {
    assert.deepEqual([ACE, EIGHT, OTHER_ACE].map(pileOf), ["FS", "T3", "T4"]);
    await answer(1);
  } while (held.length);
  assert.equal(table.state.moves_made, 1);
});

test("in a money deal, an undo past a new card waits to be accepted as help", async () => {
  const { table, told, pileOf } = await seated({ practice: false });
  await table.play(bestPlace(EIGHT));
  table.undo();
  await table.settled();
  assert.deepEqual([told, pileOf(EIGHT)], [["offer"], "T2"]);
  table.undo(true);
  await table.settled();
  assert.deepEqual([table.state.coached, pileOf(EIGHT)], [true, "T3"]);
});

test("in a contested deal, only an undo that is sure to be allowed is drawn ahead", async () => {
  for (const [card, drawnAt] of [
    [ACE, "T1"],
    [EIGHT, "T2"], // it turned up a card
  ]) {
    const { table, pileOf } = await seated({ isSlow: true, practice: false });
    table.play(bestPlace(card));
    table.undo();
    assert.equal(pileOf(card), drawnAt);
  }
});

test("a refusal drops what waited, and draws the dealer's table", async () => {
  const seat = await seated({ isSlow: true });
  seat.refusal = new Refused(422, { code: "illegal_move", message: "No." });
  seat.table.play(bestPlace(ACE));
  const waited = seat.table.play(bestPlace(KING));
  await seat.answer();
  assert.deepEqual([await waited, seat.told, seat.pileOf(ACE)], [null, ["No."], "T1"]);
});

test("safe cards go up by themselves, but not straight after an undo", async () => {
  const { table, pileOf } = await seated();
  const rest = () => new Promise((go) => setTimeout(go, 50));
  table.sendsSafeCards = true;
  table.settled();
  for (let tries = 0; table.state.cards < 2 && tries < 100; tries += 1) await rest();
  assert.equal(table.state.cards, 2);
  table.undo();
  await rest();
  assert.deepEqual([ACE, OTHER_ACE].map(pileOf), ["FS", "T4"]);
});

test("ending sends up what can go, and then takes no input", async () => {
  const { table } = await seated();
  assert.equal(await table.end({ sendUp: true }), true);
  assert.deepEqual([table.state.status, table.state.cards], ["ended", 2]);
  assert.equal(await table.play(pressStock), null);
});
