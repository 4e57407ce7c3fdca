// @ts-check
// The player's options: how the cards and the felt look, and how the table behaves.

import { recall, remember } from "../lib/storage.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Preferences
 * @property {boolean} [autoSafe]
 * @property {boolean} [fourColour]
 * @property {boolean} [hidesTimer]
 * @property {boolean} [largePrint]
 * @property {boolean} [leftHanded]
 * @property {boolean} [lowStock]
 * @property {boolean} [sound]
 * @property {string} [back] its id in img/cards.svg
 * @property {string} [felt]
 */

const KEY = "table";

const isTouched = () => matchMedia("(pointer: coarse)").matches;

/** @returns {Preferences} */
export const preferences = () => ({
  lowStock: isTouched(),
  .../** @type {object} */ (recall(KEY)),
});

/** @param {Board} board */
export function applyDeck(board) {
  const { fourColour = false, largePrint = false, back = "back", felt = "green" } = preferences();
  board.element.classList.toggle("four-colour", fourColour);
  board.element.classList.toggle("large-print", largePrint);
  board.changeDeck(back);
  document.documentElement.dataset.felt = felt;
}

/** @param {Board} board */
export function applyLook(board) {
  applyDeck(board);
  // The stock goes under the thumb on a touch screen, and by tradition on the left with a mouse.
  board.mirrored = Boolean(preferences().leftHanded) !== isTouched();
}

/**
 * Ties the options' boxes to storage.
 * @param {(chosen: Preferences) => void} apply hears of them now, and at each change
 */
export function bindPreferences(apply) {
  /** @type {Record<string, unknown>} */
  const chosen = preferences();
  for (const box of document.querySelectorAll("input")) {
    const { preference } = box.dataset;
    if (!preference) continue;
    const isOneOfSeveral = box.type === "radio";
    if (preference in chosen) box.checked = chosen[preference] === (!isOneOfSeveral || box.value);
    box.addEventListener("change", () => {
      remember(KEY, { ...preferences(), [preference]: isOneOfSeveral ? box.value : box.checked });
      apply(preferences());
    });
  }
  apply(chosen);
}
