import assert from "node:assert/strict";
import { test } from "node:test";
import { nextTurn } from "../../static/js/pad/turns.js";

const sittingOf = (...ids) => ({ members: ids.map((playerId) => ({ playerId })) });
const playing = (id, sitting) => ({ id, sitting, session: { lastAt: 0 } });
const waiting = (id, sitting) => ({ id, sitting, session: { lastAt: null } });

const after = (seats, place, facts = {}) =>
  nextTurn(seats, seats[place], { hasJustJoined: false, expected: [], ...facts }).id;

test("turns go round the sitting, and pass over someone in another", () => {
  const ours = sittingOf("Al", "Cy");
  const seats = [playing("Al", ours), playing("Bo", sittingOf("Bo")), playing("Cy", ours)];
  assert.deepEqual([after(seats, 0), after(seats, 2)], ["Cy", "Al"]);
});

test("someone who has not joined gets a turn only at the start, or when expected", () => {
  const ours = sittingOf("Al", "Cy");
  const seats = [playing("Al", ours), waiting("Bo", ours), playing("Cy", ours)];
  assert.equal(after(seats, 0), "Cy");
  assert.equal(after(seats, 0, { hasJustJoined: true }), "Bo");
  assert.equal(after(seats, 0, { expected: ["Bo"] }), "Bo");
});

test("the last one playing keeps the seat once the other has ended their session", () => {
  assert.equal(after([playing("Al", sittingOf("Al", "Bo")), waiting("Bo", null)], 0), "Al");
});

test("someone who was ticked alone keeps the seat", () => {
  const seats = [playing("Al", { ...sittingOf("Al"), isPrivate: true }), waiting("Bo", null)];
  assert.equal(after(seats, 0), "Al");
});

test("players who each sit alone go round together", () => {
  const seats = [playing("Al", sittingOf("Al")), playing("Bo", sittingOf("Bo"))];
  assert.equal(after(seats, 0), "Bo");
});
