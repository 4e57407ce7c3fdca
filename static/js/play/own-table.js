// @ts-check
// Joins the device's own dealer to the table's page.

import { byId, write } from "../lib/elements.js";
import { formatMoney } from "../lib/money.js";
import { showMoney } from "../lib/money-elements.js";
import { showTrouble } from "../lib/trouble.js";
import { OwnDealer } from "../own/dealer.js";
import * as store from "../own/store.js";
import { setClock } from "../pad/clock.js";

/** @import { Books } from "../own/store.js" */

/** @param {number} cents */
const price = (cents) => formatMoney(cents).replace("+", "");

/**
 * The page that opens with no network has no one's books, so it shows those last seen here.
 * @param {Books} books
 */
function showTerms({ stakes, rules }) {
  for (const each of document.querySelectorAll("[data-price]")) {
    each.textContent = ` for ${price(stakes.buy_in_cents)}`;
  }
  const pay = `${price(stakes.per_card_cents)} a card`;
  write(byId("between-text"), `No connection. Play as usual, at ${pay}: it is sent later.`);
  /** @type {HTMLSelectElement} */ (byId("rules")).value = rules;
}

/**
 * @param {{books: Books, now: string | null}} setup
 * @param {{tell: (message: string) => void}} screen
 * @param {() => void} onNews the server has something new to say of the deal on the table
 */
export function ownDealer(setup, screen, onNews) {
  if (setup.now) setClock(setup.now, performance.timeOrigin);
  else {
    setup.books = store.books() ?? setup.books;
    showTerms(setup.books);
  }
  let refusal = "";
  const dealer = new OwnDealer(setup.books, {
    onSent: onNews,
    onOvertaken: () => screen.tell("That deal was played on another screen, whose moves stand."),
    onTrouble: (trouble) => {
      // With no network, play simply goes on.
      showTrouble(trouble === "offline" || trouble === "fault" ? null : trouble);
      if (refusal) write(byId("trouble"), refusal);
    },
    onRefused: ({ dealt_at, net_cents }, reason) => {
      const deal = `${new Date(dealt_at).toLocaleDateString()} (${formatMoney(net_cents)})`;
      refusal = `The deal of ${deal} was refused, and is kept on this device. ${reason}`;
      write(byId("trouble"), refusal);
    },
  });
  const { bankroll_cents, session_totals } = dealer.money;
  showMoney(byId("session-money"), session_totals.net_cents);
  write(byId("bankroll"), formatMoney(bankroll_cents));
  return dealer;
}
