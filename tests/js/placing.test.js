// tests/ledger/test_placing.py puts the same cases to the server's rules.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openSession, place } from "../../static/js/pad/placing.js";

const cases = JSON.parse(readFileSync(new URL("../data/placings.json", import.meta.url)));
const MINUTE = 60000;

const at = (price) => ({ rules: "draw3-pass3", stakes: { buy_in_cents: price } });

function booksOf({ sessions, sittings = {}, usual = 52, is_new = false }) {
  const opened = {};
  const players = ["Ann", "Bo", "Cy"].map((id) => ({
    id,
    opensOn: at(usual),
    isNewToGame: is_new,
  }));
  sessions.forEach(([id, key, minutesAgo, { price, ended } = {}], order) => {
    const { price: offered = 52, is_private } = sittings[key] ?? {};
    opened[key] ??= { id: key, terms: at(offered), isPrivate: is_private, members: [] };
    opened[key].members.push({ playerId: id });
    const session = { lastAt: -minutesAgo * MINUTE };
    const spot = { session, terms: at(price ?? offered), sitting: opened[key], order };
    players.find((each) => each.id === id).place = ended ? null : spot;
  });
  return { players, usual: at(usual), breakMs: 240 * MINUTE };
}

for (const each of cases) {
  test(each.name, () => {
    const books = booksOf(each);
    const player = books.players.find(({ id }) => id === each.player);
    const { session, sitting, terms } = place(books, player, 0, each.joins);
    const goes = [session ? "join" : "open", sitting?.id ?? null, terms.stakes.buy_in_cents];
    assert.deepEqual(goes, each.goes);
  });
}

test("a friend's stakes do not become the usual ones of someone who joins offline", () => {
  const books = booksOf({ sessions: [["Ann", "A", 5]], sittings: { A: { price: 1 } } });
  const [ann, bo] = books.players;
  ann.place.sitting.isVisit = true;
  openSession(books, bo, place(books, bo, 0, true), 0);
  const prices = [0, 300 * MINUTE].map((time) => place(books, bo, time, true).terms);
  assert.deepEqual(prices, [at(1), at(52)]);
});
