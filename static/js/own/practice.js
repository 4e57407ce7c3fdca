// @ts-check
// Which cards a practice address deals, worked out with no server.

import { PACK } from "../rules/klondike.js";

/** @import { Practice } from "../play/shapes.js" */

const RANDOM_NUMBERS = 1_000_000; // short enough to read out to a friend
const STATES = 2 ** 31;

/**
 * The shuffle that Microsoft FreeCell gives a number, as in solitaire/decks.py.
 * @param {number} number
 */
function numbered(number) {
  const left = [...PACK];
  let state = number;
  return PACK.map(() => {
    state = (214013 * state + 2531011) % STATES;
    const index = (state >> 16) % left.length;
    const card = left[index];
    left[index] = left[left.length - 1];
    left.pop();
    return card;
  });
}

/** @param {Practice} practice */
export const deckOf = ({ deck, number = 1 }) => deck ?? numbered(number).join(" ");

/**
 * @param {string} rules
 * @returns {Practice}
 */
export const randomPractice = (rules) => ({
  number: 1 + Math.floor(Math.random() * RANDOM_NUMBERS),
  rules,
});

/**
 * The deal that a query names in the form that our own links have, if it does.
 * @param {URLSearchParams} query
 */
export function dealNamed(query) {
  const [number, deck] = [Number(query.get("number")?.replace("#", "")), query.get("deck") ?? ""];
  if (Number.isInteger(number) && number > 0 && number < STATES) return { number };
  return String(deck.split(" ").sort()) === String([...PACK].sort()) ? { deck } : null;
}
