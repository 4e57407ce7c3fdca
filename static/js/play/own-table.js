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
const price = (cents) => formatMoney(cents, { signed: false });

/**
 * The page that opens with no network has no one's books, so it shows those last seen here.
 * @param {Books} books
 */
function showTerms({ stakes, rules, server_deals }) {
  for (const each of document.querySelectorAll("[data-price]")) {
    each.textContent = ` for ${price(stakes.buy_in_cents)}`;
  }
  const pay = `${price(stakes.per_card_cents)} a card`;
  const waits = server_deals ? ", so your open deal or your game with friends must wait" : "";
  const offer = `You can play on your own, at ${pay}. Deals are kept here and sent later.`;
  write(byId("between-text"), `No connection${waits}. ${offer}`);
  /** @type {HTMLSelectElement} */ (byId("rules")).value = rules;
}

/**
 * @param {{books: Books, now: string | null, deals_here: boolean}} setup
 * @param {{tell: (message: string) => void}} screen
 * @param {() => void} onNews the server has something new to say of the deal on the table
 */
export function ownDealer(setup, screen, onNews) {
  if (setup.now) setClock(setup.now, performance.timeOrigin);
  else {
    setup.books = store.books() ?? setup.books;
    showTerms(setup.books);
  }
  let isRefused = false;
  const tellIfOvertaken = () =>
    store.wasOvertaken() && screen.tell("A deal was played on another screen, whose moves stand.");
  const dealer = new OwnDealer(setup.books, {
    onSent: () => {
      tellIfOvertaken();
      showBooks();
      onNews();
    },
    // With no network, play simply goes on.
    onTrouble: (trouble) => {
      if (!isRefused) showTrouble(trouble === "fault" ? trouble : null);
    },
    onRefused: ({ dealt_at, net_cents, player_id }, { code, message }) => {
      if (![null, store.books()?.player_id].includes(player_id)) return; // it waits for its player
      isRefused = true;
      if (code === "signed_out") return showTrouble(code);
      const deal = `${new Date(dealt_at).toLocaleDateString()} (${formatMoney(net_cents)})`;
      const kept = `The deal of ${deal} was refused, and is kept on this device.`;
      write(byId("trouble"), `${kept} ${message}`);
    },
  });
  tellIfOvertaken();
  const showBooks = () => {
    if (!setup.deals_here || document.querySelector(".card")) return; // a deal shows its own
    const { bankroll_cents, session_totals } = dealer.money;
    showMoney(byId("session-money"), session_totals.net_cents);
    write(byId("bankroll"), formatMoney(bankroll_cents));
  };
  showBooks();
  return dealer;
}
