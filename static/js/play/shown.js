// @ts-check
// What the player has been shown of one deal, from which the table draws ahead of its dealer.

import { Forecast } from "./forecast.js";
import { HIDDEN } from "./geometry.js";

/** @import { Pile, Setup, State, Step } from "./shapes.js" */

export class Shown {
  #layout;
  /** @type {Map<number, string>} by card id */
  #faces = new Map();
  /** @type {(State | undefined)[]} the table after each move, up to the one now drawn */
  #tables = [];

  /** @param {Setup["layout"]} layout */
  constructor(layout) {
    this.#layout = layout;
  }

  /** The table as it was drawn before the last move, if this page drew it. */
  get beforeLastMove() {
    return this.#tables.at(-2);
  }

  /** Whether a move that is drawn has turned up a card whose face has yet to come. */
  get awaitsACard() {
    const piles = this.#tables.at(-1)?.piles ?? {};
    const isWaiting = (/** @type {Pile} */ { name, role }) =>
      role !== "stock" && piles[name]?.at(-1) === HIDDEN;
    return this.#layout.piles.some(isWaiting);
  }

  /** @param {State} state */
  learnFaces({ piles, card_ids }) {
    for (const [pile, faces] of Object.entries(piles)) {
      for (const [index, face] of faces.entries()) {
        if (face !== HIDDEN) this.#faces.set(card_ids[pile][index], face);
      }
    }
  }

  /** @param {State} table */
  note(table) {
    this.#tables.length = table.moves_made;
    this.#tables.push(table);
    return table;
  }

  /** Another screen may have reached this position by other moves. */
  forgetTables() {
    this.#tables = [];
  }

  /**
   * @param {State} state
   * @param {Step[]} [steps] to make from there
   */
  foresee(state, steps = []) {
    const forecast = new Forecast(this.#layout, state, this.#faces);
    for (const step of steps) forecast.add(step);
    return forecast;
  }
}
