// @ts-check
// The player's figures as the server last gave them, with what it has yet to hear of.

/** @import { Books, Deal } from "./store.js" */

const LONG_BREAK_MS = 4 * 3600 * 1000; // the server's gap between two sessions

/**
 * @param {Pick<Books, "player_id">} books
 * @param {Deal} deal
 */
export const isTheirs = ({ player_id }, deal) =>
  !deal.practice && [null, player_id].includes(deal.player_id);

/**
 * @param {Books} books
 * @param {Deal[]} deals
 */
export function figuresOf(books, deals) {
  const { session_cents, session_deals = 0, session_wins = 0 } = books;
  let session = { net_cents: session_cents, deals: session_deals, wins: session_wins };
  let bankroll_cents = books.bankroll_cents;
  let last = { dealt_at: books.played_at, rules: books.session_rules };
  for (const deal of deals.filter((each) => isTheirs(books, each))) {
    if (!deal.booked) {
      const isAfresh = deal.dealt_at - last.dealt_at > LONG_BREAK_MS || deal.rules !== last.rules;
      if (isAfresh) session = { net_cents: 0, deals: 0, wins: 0 };
      session.deals += 1;
      last = deal;
    }
    const unheard = deal.net_cents - (deal.booked?.net_cents ?? 0);
    bankroll_cents += unheard;
    session.net_cents += unheard;
    // A win is a deal's last change.
    if (deal.status === "won" && deal.changes.length) session.wins += 1;
  }
  return { bankroll_cents, session_totals: session };
}
