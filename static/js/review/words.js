// @ts-check
// The review in words. It blames the player only for what could be seen at the time.

import { formatPrice, roundToDollar } from "../lib/money.js";
import { winText } from "../play/par.js";
import { cardName, counted } from "../play/words.js";

/** @import { Findings, Mistake, Note, Step } from "./shapes.js" */

const BEST_MEANS = "The best possible is what you could make with every card known.";

/**
 * A move as a phrase, such as "the 7 of hearts to column 3".
 * @param {Step} step
 * @param {string[]} deck
 */
export function nameMove({ move, shifts: [[id, to]] }, deck) {
  if (move === "S-W") return "a draw";
  if (move === "W-S") return "turning the waste over";
  const place = to[0] === "F" ? "its foundation" : `column ${to.slice(1)}`;
  return `the ${cardName(deck[id])} to ${place}`;
}

/**
 * @param {Step | undefined} played missing if the deal was ended there
 * @param {string[]} deck
 */
export function whatYouDid(played, deck) {
  if (!played) return "You ended the deal";
  if (played.move === "S-W") return "You drew";
  if (played.move === "W-S") return "You turned the waste over";
  return `You moved ${nameMove(played, deck)}`;
}

/** @param {{lost_cards?: number, lost_cents?: number}} loss */
export function costOf({ lost_cards = 0, lost_cents = 0 }) {
  const cards = counted(Number(lost_cards.toFixed(1)));
  const cents = lost_cents < 100 ? lost_cents : roundToDollar(lost_cents);
  return cents ? `${formatPrice(cents)} (${cards})` : cards;
}

/**
 * @param {Mistake} mistake
 * @param {string} deed as `whatYouDid` puts it
 */
export const costing = (mistake, deed) =>
  `${deed}, which usually costs about ${costOf(mistake)}.${mistake.harmless ? " It did no harm this time." : ""}`;

/**
 * @param {Findings} findings
 * @returns {Note}
 */
export function summary(findings) {
  const { par, won, takeaway } = findings;
  if (par === undefined) return { title: "The deal.", text: "Step through it, or press Play." };
  if (won !== undefined) return { title: winText(findings), text: BEST_MEANS };
  return takeaway ? { title: takeaway, text: "" } : { title: "The deal.", text: BEST_MEANS };
}

/** @param {Findings} findings */
export function luckText({ luck_cards }) {
  if (luck_cards === undefined) return "";
  const luck = Math.round(luck_cards);
  if (!luck) return "Your luck was about average.";
  return `Luck ${luck > 0 ? "gave" : "cost"} you about ${counted(Math.abs(luck))}.`;
}
