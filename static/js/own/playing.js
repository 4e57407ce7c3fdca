// @ts-check
// A deal on this device: what a change does to it, and the state that the table draws.

import { newId } from "../lib/ids.js";
import { Refused } from "../lib/requests.js";
import * as klondike from "../rules/klondike.js";
import { tableOf } from "../rules/view.js";
import { isSent } from "./store.js";

/** @import { Change } from "../lib/unsent.js" */
/** @import { Position } from "../rules/klondike.js" */
/** @import { Books, Deal, Queued, Stakes } from "./store.js" */
/** @typedef {{moves?: string[], helped?: boolean, seconds?: number}} Body */

// The server's limits, and its gap between two sessions.
const MAX_LOG = 2000;
const MAX_BATCH = 500;
const LONG_BREAK_MS = 4 * 3600 * 1000;

/** @type {{key: string, line: {move: string, position: Position, floor: number}[]}} */
let replayed = { key: "", line: [] };

/**
 * The position, and the number of the last move to show a new card. The last replay is kept, so
 * that a tap makes one move and not all of them.
 * @param {Pick<Deal, "rules" | "deck" | "log">} deal
 */
export function replay({ rules, deck, log }) {
  const faces = deck.split(" ");
  if (replayed.key !== rules + deck) {
    const position = klondike.reveal(klondike.start(klondike.RULES[rules]), faces);
    replayed = { key: rules + deck, line: [{ move: "", position, floor: 0 }] };
  }
  const { line } = replayed;
  for (const [made, move] of log.entries()) {
    if (line[made + 1]?.move === move) continue;
    const after = klondike.apply(line[made].position, klondike.parseMove(move));
    const floor = klondike.showsNewCard(after) ? made + 1 : line[made].floor;
    line.splice(made + 1, line.length, { move, position: klondike.reveal(after, faces), floor });
  }
  return line[log.length];
}

/**
 * @param {Stakes} stakes
 * @param {number} cards
 */
function netCents({ buy_in_cents, per_card_cents, win_payout_cents }, cards) {
  const forAWin = cards === klondike.PACK.length ? win_payout_cents : null;
  return (forAWin ?? cards * per_card_cents) - buy_in_cents;
}

/** @param {Deal} deal */
const needsHelpToUndo = (deal) => deal.log.length > 0 && replay(deal).floor === deal.log.length;

/** @param {Deal} deal */
function undoRefusal(deal) {
  if (deal.status !== "playing") return "This deal is over.";
  if (deal.log.length === 0) return "There is no move to undo yet.";
  return needsHelpToUndo(deal) ? "That move showed a new card." : null;
}

/**
 * The deal after a change, which joins those that wait to be sent. Its moves must be legal.
 * @param {Deal} deal
 * @param {Change} change
 * @returns {Deal}
 */
export function changed(deal, { action, body }) {
  const { moves = [], seconds = null } = /** @type {Body} */ (body);
  const log = action === "undo" ? deal.log.slice(0, -1) : [...deal.log, ...moves];
  if (log.length > MAX_LOG) {
    const message = `A deal can have at most ${MAX_LOG} moves. End it to keep its count.`;
    throw new Refused(409, { code: "too_many_moves", message });
  }
  const coached = deal.coached || (action === "undo" && needsHelpToUndo(deal));
  const { position } = replay({ ...deal, log });
  const status = klondike.isWon(position) ? "won" : action === "end" ? "ended" : "playing";
  const net_cents = netCents(deal.stakes, klondike.score(position));
  const changes = queued(deal.changes, { action, body, requestId: newId() });
  return { ...deal, log, status, coached, seconds, net_cents, changes, turn: deal.turn + 1 };
}

/**
 * Moves go in one request with those before them, unless that one has been tried.
 * @param {Queued[]} changes
 * @param {Queued} change
 */
function queued(changes, change) {
  const last = changes.at(-1);
  if (change.action === "moves" && last?.action === "moves" && !last.isTried) {
    const moves = [last, change].flatMap(({ body }) => /** @type {Body} */ (body).moves ?? []);
    const joined = { ...change, body: { ...change.body, moves } };
    if (moves.length <= MAX_BATCH) return [...changes.slice(0, -1), joined];
  }
  return [...changes, change];
}

/**
 * The server's last figures, with what it has yet to hear of.
 * @param {Books} books
 * @param {Deal[]} deals
 */
export function moneyOf({ player_id, ...books }, deals) {
  let [bankroll, session] = [books.bankroll_cents, books.session_cents];
  let last = { dealt_at: books.played_at, rules: books.session_rules };
  for (const deal of deals.filter((each) => [null, player_id].includes(each.player_id))) {
    if (!deal.booked) {
      if (deal.dealt_at - last.dealt_at > LONG_BREAK_MS || deal.rules !== last.rules) session = 0;
      last = deal;
    }
    const unheard = deal.net_cents - (deal.booked?.net_cents ?? 0);
    [bankroll, session] = [bankroll + unheard, session + unheard];
  }
  return { bankroll_cents: bankroll, session_totals: { net_cents: session } };
}

/**
 * What the API would answer, but for the books.
 * @param {Deal} deal
 */
export function stateOf(deal) {
  const { id, rules, deck, status, coached, seconds, net_cents, stakes, log } = deal;
  const table = tableOf(replay(deal).position, status !== "playing");
  const { cards } = table.after_sweep;
  const undo_refusal = undoRefusal(deal);
  return {
    ...{ id, rules, deck, status, coached, seconds, net_cents, undo_refusal, ...table },
    ...{ game: "klondike", kind: "booked", practice: false, remark: "", pinned: [], draws: [] },
    after_sweep: { cards, net_cents: netCents(stakes, cards) },
    per_card_cents: stakes.per_card_cents,
    moves_made: log.length,
    revision: deal.turn,
    can_undo: status === "playing" && log.length > 0,
    is_here: true,
    is_unsent: !isSent(deal),
  };
}
