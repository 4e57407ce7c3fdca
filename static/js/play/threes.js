// @ts-check
// The cards seen so far, in the threes that the next pass will deal: with the waste card, and without.

import { element } from "../lib/elements.js";
import { HIDDEN } from "./geometry.js";
import { cardName } from "./words.js";

/** @typedef {{card: string, if_left: string[][], if_taken: string[][]}} Threes top card last */

/** @type {Record<string, string>} */
const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/**
 * @param {string} title
 * @param {string[][]} groups
 * @param {string[]} marked
 */
function pass(title, groups, marked) {
  const chip = (/** @type {string} */ face) => {
    const text = face === HIDDEN ? "?" : `${face[0].replace("T", "10")}${PIPS[face[1]]}\ufe0e`;
    const made = element("span", { role: "img", ariaLabel: cardName(face) }, text);
    made.classList.toggle("is-red", /[DH]$/.test(face));
    made.classList.toggle("is-marked", marked.includes(face));
    return made;
  };
  const threes = groups.map((cards) => element("li", {}, ...cards.map(chip).reverse()));
  return [element("h3", {}, title), element("ol", { className: "threes" }, ...threes)];
}

/** @param {Threes} threes */
export function showThrees({ card, if_left, if_taken }) {
  const [left, taken] = [if_left, if_taken].map((groups) =>
    groups.flatMap((each) => each.slice(-1)),
  );
  /** @type {(tops: string[], others: string[]) => string[]} */
  const only = (tops, others) => tops.filter((face) => face !== HIDDEN && !others.includes(face));
  const help =
    "Each column is a three, with its top card first. Ringed cards are on top in one case only.";
  const dialog = element(
    "dialog",
    { className: "dialog", ariaLabel: "The next pass" },
    element(
      "form",
      { method: "dialog", className: "stack stack-tight" },
      element("h2", {}, "The next pass"),
      ...pass(`If you leave the ${cardName(card)}`, if_left, only(left, taken)),
      ...pass("If you take it", if_taken, only(taken, left)),
      element("p", { className: "hint" }, help),
      element("button", { className: "button button-primary" }, "Close"),
    ),
  );
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}

/**
 * Shows the button while there are threes for it to open.
 * @param {HTMLElement} button
 * @param {Threes | null} [threes]
 */
export function offerThrees(button, threes) {
  button.hidden = !threes;
  button.onclick = threes ? () => showThrees(threes) : null;
}
