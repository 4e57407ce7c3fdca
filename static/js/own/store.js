// @ts-check
// The deals that this device dealt, and the books as the server last gave them.
// Browsers hold these shapes: add to them, and rename nothing.

import { recall, remember } from "../lib/storage.js";

/** @import { Change } from "../lib/unsent.js" */
/**
 * @typedef {{buy_in_cents: number, per_card_cents: number, win_payout_cents: number | null}} Stakes
 *
 * @typedef {Change & {requestId: string, isTried?: boolean}} Queued
 *
 * @typedef {object} Deal
 * @property {string} id
 * @property {string | null} player_id null if it was dealt before there were any books
 * @property {string | null} account_id
 * @property {boolean} [practice] it is in no one's books
 * @property {string} rules
 * @property {string} deck
 * @property {Stakes} stakes
 * @property {number} dealt_at
 * @property {string[]} log
 * @property {string[]} [undone] the moves that Redo would make again
 * @property {string} status
 * @property {boolean} coached
 * @property {number | null} seconds
 * @property {number} net_cents
 * @property {number} turn counts its changes here, so that a tab knows when it is behind
 * @property {{revision: number, net_cents: number} | null} booked as the server last had it
 * @property {Queued[]} changes that the server has yet to confirm
 *
 * @typedef {object} Books
 * @property {string | null} player_id
 * @property {string | null} account_id
 * @property {Stakes} stakes of the next deal
 * @property {string} rules of the next deal
 * @property {boolean} server_deals the player is with friends, or has a deal of the server's open
 * @property {number} bankroll_cents
 * @property {string | null} [session_id]
 * @property {number} session_cents
 * @property {number} [session_deals]
 * @property {number} [session_wins]
 * @property {string} session_rules
 * @property {number} played_at when that session had its last deal
 *
 * The API's playthrough, for a deal that was made on a device.
 * @typedef {Stakes & Pick<Deal, "id" | "player_id" | "rules" | "deck" | "status" | "coached" |
 *   "seconds" | "net_cents" | "practice"> & {log: string, revision: number, bankroll_cents: number,
 *   session_id: string | null, session_totals: {net_cents: number, deals: number, wins: number} | null}} Served
 */

const DEALS = "table.deals";
const BOOKS = "table.books";
const OVERTAKEN = "table.overtaken";
const SENT_DEALS_KEPT = 10; // of practice, and as many again of those that count

/** Oldest first. */
export const deals = () => /** @type {Deal[]} */ (recall(DEALS) ?? []);

/** @param {string} id */
export const dealWith = (id) => deals().find((deal) => deal.id === id);

/** @param {Deal} deal */
export const isSent = ({ booked, changes }) => booked !== null && changes.length === 0;

export const unsentDeals = () => deals().filter((deal) => !isSent(deal));

/** @param {Deal} deal */
export function save(deal) {
  const others = deals().filter(({ id }) => id !== deal.id);
  const alike = others.filter((each) => !each.practice === !deal.practice);
  const spare = alike.filter(isSent).slice(0, -SENT_DEALS_KEPT);
  const kept = [...others.filter((each) => !spare.includes(each)), deal];
  kept.sort((a, b) => a.dealt_at - b.dealt_at);
  remember(DEALS, kept);
  remember("table.hasUnsent", !kept.every(isSent)); // other pages look at this alone
}

export const books = () => /** @type {Books | null} */ (recall(BOOKS));

/** @param {Books | null} given */
export const keepBooks = (given) => remember(BOOKS, given);

/**
 * Forgets some of those that the server has.
 * @param {(deal: Deal) => boolean} which
 */
export const forgetSent = (which) =>
  remember(
    DEALS,
    deals().filter((deal) => !(isSent(deal) && which(deal))),
  );

/** Another device's moves arrived first. Any page can find that out, and the table tells it. */
export const noteOvertaken = () => remember(OVERTAKEN, true);

/** True once for each time that it was noted. */
export function wasOvertaken() {
  const was = recall(OVERTAKEN) === true;
  if (was) remember(OVERTAKEN, false);
  return was;
}

/**
 * Notes what the server now has of a deal.
 * @param {Deal} deal
 * @param {Served} served
 */
export function confirm(deal, { revision, net_cents, player_id, ...served }) {
  const known = books();
  const coached = deal.coached || served.coached;
  save({ ...deal, player_id, coached, booked: { revision, net_cents } });
  if (!known || !served.session_totals || ![null, player_id].includes(known.player_id)) return;
  const { deals, wins, net_cents: session_cents } = served.session_totals;
  const isCurrent = served.session_id === known.session_id || deal.dealt_at >= known.played_at;
  const session = {
    ...{ session_id: served.session_id, session_cents, session_deals: deals, session_wins: wins },
    ...{ session_rules: deal.rules, played_at: Math.max(deal.dealt_at, known.played_at) },
  };
  keepBooks({
    ...known,
    player_id,
    bankroll_cents: served.bankroll_cents,
    ...(isCurrent && session),
  });
}

/**
 * Takes the server's word for a deal, in place of whatever this device had.
 * @param {Served} served
 */
export function adopt(served) {
  const { id, player_id, rules, deck, status, coached, seconds, net_cents, practice } = served;
  const { buy_in_cents, per_card_cents, win_payout_cents } = served;
  // One from another device counts as the oldest, so that this device's own is resumed first.
  const { turn = 0, account_id = null, dealt_at = 0 } = dealWith(id) ?? {};
  const deal = {
    ...{ id, player_id, account_id, rules, deck, dealt_at, status, coached, seconds, net_cents },
    stakes: { buy_in_cents, per_card_cents, win_payout_cents },
    log: served.log.split(" ").filter(Boolean),
    ...{ practice, turn: turn + 1, booked: null, changes: [] },
  };
  confirm(deal, served);
}
