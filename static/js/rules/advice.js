// @ts-check
// What the table does for a Klondike player: taps, safe cards, the finish and dead ends.
// Python's AdvisedKlondike gives the same answers.

import {
  apply,
  COLUMNS,
  canGoUp,
  cardMoves,
  FOUNDATIONS,
  isRed,
  isWon,
  PACK,
  rankOf,
  SUITS,
  score,
  showsNewCard,
  stockMove,
  TURN_OVER,
  topOf,
} from "./klondike.js";

/** @import { Move, Position } from "./klondike.js" */

const STUCK_SEARCH_LIMIT = 400;
// A waste card that plays mostly leads somewhere, and proving so at every move would cost too much.
const AFTER_A_WASTE_CARD = 8;

/**
 * Among a card's moves a tap takes the lowest. Null keeps a move from taps.
 * @param {Position} position
 * @param {Move} move
 */
export function tapOrder({ piles }, { from, to, cards }) {
  if (FOUNDATIONS.includes(from)) return null; // it costs money
  if (!COLUMNS.includes(to)) return 0;
  if (!COLUMNS.includes(from)) return 1;
  if (!piles[to].length && cards === piles[from].length) return null; // a King, space to space
  return (COLUMNS.indexOf(to) - COLUMNS.indexOf(from) + COLUMNS.length) % COLUMNS.length;
}

/**
 * Whether whatever could be built on the card, or on that, could go up instead.
 * @param {Position} position
 * @param {Move} move
 */
export function isSafe(position, { from, to }) {
  const face = topOf(position, from);
  // In draw 3, taking a waste card shifts the next pass's triples.
  if (!face || !FOUNDATIONS.includes(to) || (from === "W" && position.rules.draw > 1)) return false;
  const lag = (/** @type {string} */ suit) => (isRed(suit) === isRed(face[1]) ? 3 : 2);
  return SUITS.every((suit) => position.piles[`F${suit}`].length >= rankOf(face) - lag(suit));
}

/**
 * @param {Position} position
 * @returns {Move | undefined}
 */
function lowestGoingUp(position) {
  const [lowest] = ["W", ...COLUMNS]
    .map((from) => ({ from, face: topOf(position, from) ?? "" }))
    .filter(({ face }) => face && canGoUp(position, face))
    .sort((a, b) => PACK.indexOf(a.face) - PACK.indexOf(b.face));
  return lowest && { from: lowest.from, to: `F${lowest.face[1]}`, cards: 1 };
}

/**
 * Moves that send up every card in sight that can go.
 * @param {Position} position
 * @returns {Move[]}
 */
export function sweep(position) {
  const move = lowestGoingUp(position);
  return move ? [move, ...sweep(apply(position, move))] : [];
}

/**
 * Moves that win with no choice left to make, or none.
 * @param {Position} position
 */
export function finish(position) {
  if (position.faces.includes(null)) return [];
  const moves = [];
  for (let here = position, idleTurns = 0; !isWon(here); ) {
    const rising = lowestGoingUp(here);
    const move = rising ?? stockMove(here);
    idleTurns = rising ? 0 : idleTurns + Number(move === TURN_OVER);
    if (!move || idleTurns > 1) return [];
    moves.push(move);
    here = apply(here, move);
  }
  return moves;
}

/** @param {Position} position */
export const isCertainWin = (position) => finish(position).length > 0;

/**
 * Each move of a card, after whatever draws it takes to reach it.
 * @param {Position} position
 * @returns {Generator<[Move, Position]>}
 */
function* plays(position) {
  for (const move of cardMoves(position)) yield [move, apply(position, move)];
  let [here, turns] = [position, 0];
  for (let turn = stockMove(here); turn; turn = stockMove(here)) {
    if (turn === TURN_OVER && ++turns > 1) return; // it shows nothing that the first did not
    here = apply(here, turn);
    for (const move of cardMoves(here, ["W"])) yield [move, apply(here, move)];
  }
}

/**
 * Positions that differ only in the order of their columns play alike.
 * @param {Position} position
 */
const shape = ({ piles, pass }) =>
  [...COLUMNS.map((column) => String(piles[column])).sort(), piles.S, piles.W, pass].join("|");

/**
 * True only if no line shows a new card or raises the count.
 * @param {Position} position
 */
export function isStuck(position) {
  if (position.piles.S.some((id) => !position.faces[id])) return false;
  const count = score(position);
  const seen = new Map([[shape(position), position]]);
  let limit = STUCK_SEARCH_LIMIT;
  for (const here of seen.values()) {
    for (const [move, there] of plays(here)) {
      if (score(there) > count || showsNewCard(there)) return false;
      if (move.from === "W" && score(here) === count) limit = AFTER_A_WASTE_CARD;
      if (!seen.has(shape(there))) seen.set(shape(there), there);
    }
    if (seen.size > limit) return false;
  }
  return true;
}
