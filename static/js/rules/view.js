// @ts-check
// A Klondike position as the table needs it, in the shapes that the API gives.

import { finish, isCertainWin, isSafe, isStuck, sweep, tapOrder } from "./advice.js";
import { apply, legalMoves, score, usesStock, written } from "./klondike.js";

/** @import { Move, Position } from "./klondike.js" */

/**
 * @param {Position} position
 * @param {Move} move
 */
function step(position, move) {
  const landed = apply(position, move).piles[move.to].slice(position.piles[move.to].length);
  return { move: written(move), shifts: landed.map((id) => [id, move.to]) };
}

/**
 * The legal moves, with the one that a tap should take first.
 * @param {Position} position
 */
const options = (position) =>
  legalMoves(position)
    .map((move) => ({ move, order: tapOrder(position, move) }))
    .sort((a, b) => (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE))
    .map(({ move, order }) => ({
      ...step(position, move),
      card: usesStock(move) ? null : position.piles[move.from].at(-move.cards),
      to: move.to,
      tap: order !== null,
      safe: isSafe(position, move),
    }));

/**
 * The steps that finish a certain win, or else send up every card in sight.
 * @param {Position} position
 */
export function sweepSteps(position) {
  const winning = finish(position);
  let here = position;
  return (winning.length ? winning : sweep(position)).map((move) => {
    const made = step(here, move);
    here = apply(here, move);
    return made;
  });
}

/** @param {Position} position */
export function cardsOf({ piles, faces, faceUp, pass }) {
  const shown = (/** @type {number} */ id) => (faceUp.has(id) && faces[id]) || "??";
  const seen = Object.entries(piles).map(([pile, ids]) => [pile, ids.map(shown)]);
  return { pass, piles: Object.fromEntries(seen), card_ids: piles };
}

/**
 * @param {Position} position
 * @param {boolean} isOver
 */
export function tableOf(position, isOver) {
  return {
    ...cardsOf(position),
    cards: score(position),
    passes: position.rules.passes,
    options: isOver ? [] : options(position),
    stuck: !isOver && isStuck(position),
    certain_win: !isOver && isCertainWin(position),
    after_sweep: { cards: score(position) + (isOver ? 0 : sweep(position).length) },
  };
}
