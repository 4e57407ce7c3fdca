// @ts-check
// The review in words. It blames the player only for what could be seen at the time.

import { formatMoney, roundToDollar } from "../lib/money.js";
import { isBeyondPar, winText } from "../play/par.js";
import { cardName, counted } from "../play/words.js";

/** @import { Findings, Mistake, Note, Step } from "./shapes.js" */

const PAR_MEANS = "Par is the most possible with every card known.";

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
  return cents ? `${formatMoney(cents, { signed: false })} (${cards})` : cards;
}

/**
 * @param {Mistake} mistake
 * @param {string} deed as `whatYouDid` puts it
 * @returns {Note}
 */
export const blame = (mistake, deed) => ({
  title: `${deed}, which cost about ${costOf(mistake)}.`,
  text: `Better: ${mistake.reason}`,
});

/**
 * @param {Findings} findings
 * @returns {Note}
 */
export function summary(findings) {
  const { mistakes, lost_cards = 0 } = findings;
  if (findings.par === undefined)
    return { title: "The deal.", text: "Step through it, or press Play." };
  if (findings.won !== undefined)
    return {
      title: winText(findings),
      text: "The best possible is what you could make with every card known.",
    };
  if (!mistakes) return { title: "The deal.", text: PAR_MEANS };
  const moments = counted(mistakes.length, "moments").replace(" ", " costly ");
  const small = lost_cards >= 0.5 ? ` Close calls came to about ${costOf(findings)}.` : "";
  const title = mistakes.length
    ? `${moments}. Your choices cost about ${costOf(findings)} in all.`
    : `No clear mistake.${small}`;
  return { title, text: `${baseline(findings)} ${hindsight(findings)}` };
}

/**
 * The split is of two estimates, so this says how far they are from adding up.
 * @param {Findings} findings
 */
function baseline({ cards, average_cards = 0, luck_cards = 0, lost_cards = 0 }) {
  const [average, luck, lost] = [average_cards, luck_cards, lost_cards].map(Math.round);
  const left = Math.abs(cards - (average + luck - lost));
  const rest = left > 1 ? `, so these estimates leave ${left} unexplained` : "";
  return `The coach averages ${average}${rest}.`;
}

/** @param {Findings} findings */
function hindsight(findings) {
  const isBeyond = isBeyondPar(findings);
  if (findings.cards === findings.par)
    return isBeyond
      ? "The risks came off: you made the best possible."
      : "You made the best possible.";
  return isBeyond ? "A cost is an average over how the hidden cards could lie." : PAR_MEANS;
}
