// @ts-check
// The money over the table. It follows the cards as shown, and each card's pay is seen to arrive.

import { byId, element, write } from "../lib/elements.js";
import { formatMoney } from "../lib/money.js";
import { showMoney } from "../lib/money-elements.js";
import { painted } from "../lib/time.js";
import { GLIDE_MS, isCalm } from "./board.js";
import * as sounds from "./sounds.js";

/** @import { Board } from "./board.js" */

/**
 * A playthrough, whose piles may be ahead of its figures.
 * @typedef {object} Table
 * @property {Record<string, string[]>} piles
 * @property {number} cards
 * @property {number} net_cents
 * @property {number} per_card_cents
 * @property {number | null} bankroll_cents
 * @property {{net_cents: number} | null} session_totals
 */

const ARRIVAL_MS = 750;
const MOMENT_MS = 2200;

export class Money {
  #board;
  /** @type {{heights: number[], netCents: number} | null} */
  #shown = null;
  #hasBrokenEven = false;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** The next table is another deal, so nothing arrives. */
  reset() {
    this.#shown = null;
  }

  /** @param {Table} table */
  show(table) {
    const foundations = this.#board.pilesOf("foundation");
    const heights = foundations.map(({ name }) => table.piles[name].length);
    const ahead = (heights.reduce((a, b) => a + b, 0) - table.cards) * table.per_card_cents;
    const netCents = table.net_cents + ahead;
    showMoney(byId("deal-money"), netCents);
    if (table.session_totals) {
      showMoney(byId("session-money"), table.session_totals.net_cents + ahead);
      write(byId("bankroll"), formatMoney((table.bankroll_cents ?? 0) + ahead));
    }
    const before = this.#shown;
    this.#shown = { heights, netCents };
    if (!before) this.#hasBrokenEven = netCents >= 0;
    if (!before || netCents <= before.netCents) return;
    const grown = foundations.find((_, at) => heights[at] > before.heights[at]);
    if (grown) pay(grown.element, netCents - before.netCents);
    if (netCents >= 0 && !this.#hasBrokenEven) breakEven();
    this.#hasBrokenEven ||= netCents >= 0;
  }
}

/**
 * @param {Element} foundation
 * @param {number} cents
 */
function pay(foundation, cents) {
  if (isCalm()) return;
  const coin = element("span", { className: "coin", ariaHidden: "true" }, formatMoney(cents));
  // After the frame that moves the card, since measuring would hold that up.
  painted().then(() => {
    const [from, to] = [foundation, byId("deal-money")].map((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return `${x + width / 2}px ${y + height / 2}px`;
    });
    const frames = [
      { translate: from, scale: 0.5, opacity: 0 },
      { translate: from, scale: 1.15, opacity: 1, offset: 0.2 },
      { translate: from, scale: 1, opacity: 1, offset: 0.5, easing: "ease-in" },
      { translate: to, scale: 0.6, opacity: 0.3 },
    ];
    const timing = { duration: ARRIVAL_MS, delay: GLIDE_MS / 2 };
    document.body.appendChild(coin).animate(frames, timing).onfinish = () => {
      coin.remove();
      byId("deal-money").animate({ scale: [1.3, 1] }, 200);
    };
  });
}

function breakEven() {
  const moment = byId("moment");
  moment.textContent = "You broke even. The rest is profit.";
  setTimeout(() => moment.replaceChildren(), MOMENT_MS);
  sounds.brokeEven();
}
