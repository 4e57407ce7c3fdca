// @ts-check
// A deal on this device: what a change does to it, and the state that the table draws.

import { newId } from "../lib/ids.js";
import { Refused } from "../lib/requests.js";
import * as klondike from "../rules/klondike.js";
import { tableOf } from "../rules/view.js";
import { isSent } from "./store.js";

/** @import { Change } from "../lib/unsent.js" */
/** @import { Position } from "../rules/klondike.js" */
/** @import { Deal, Queued, Stakes } from "./store.js" */
/** @typedef {{moves?: string[], helped?: boolean, seconds?: number}} Body */

// The server's limits.
const MAX_LOG = 2000;
const MAX_BATCH = 500;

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
const hasFreeUndo = ({ practice = false, stakes }) =>
  practice || !(stakes.buy_in_cents || stakes.per_card_cents || stakes.win_payout_cents !== null);

/** @param {Deal} deal */
function undoRefusal(deal) {
  if (deal.status !== "playing") return "This deal is over.";
  if (deal.log.length === 0) return "There is no move to undo yet.";
  const isPeeking = replay(deal).floor === deal.log.length && !hasFreeUndo(deal);
  return isPeeking ? "That move showed a new card." : null;
}

/**
 * The moves made after a change, and those that Redo would make again.
 * @param {Deal} deal
 * @param {Change} change
 */
function linesAfter({ log, undone = [] }, { action, body }) {
  if (action === "undo" || action === "restart") {
    const kept = action === "undo" ? log.length - 1 : 0;
    return { log: log.slice(0, kept), undone: [...log.slice(kept), ...undone] };
  }
  const { moves = [] } = /** @type {Body} */ (body);
  const follows = action === "moves" && moves.every((move, at) => move === undone[at]);
  return { log: [...log, ...moves], undone: follows ? undone.slice(moves.length) : [] };
}

/**
 * The deal after a change, which joins those that wait to be sent. Its moves must be legal.
 * @param {Deal} deal
 * @param {Change} change
 * @returns {Deal}
 */
export function changed(deal, { action, body }) {
  if (action === "redo") {
    return changed(deal, { action: "moves", body: { ...body, moves: deal.undone?.slice(0, 1) } });
  }
  const { log, undone } = linesAfter(deal, { action, body });
  if (log.length > MAX_LOG) {
    const message = `A deal can have at most ${MAX_LOG} moves. End it to keep its count.`;
    throw new Refused(409, { code: "too_many_moves", message });
  }
  const { seconds = null } = /** @type {Body} */ (body);
  const hasPeeked = !deal.practice && log.length < replay(deal).floor;
  const { position } = replay({ ...deal, log });
  return {
    ...{ ...deal, log, undone, coached: deal.coached || hasPeeked, turn: deal.turn + 1 },
    status: klondike.isWon(position) ? "won" : action === "end" ? "ended" : "playing",
    // Another go at finished cards is timed afresh.
    seconds: deal.status === "playing" ? seconds : null,
    net_cents: netCents(deal.stakes, klondike.score(position)),
    changes: queued(deal.changes, { action, body, requestId: newId() }),
  };
}

/**
 * The deal with all of it yet to be sent.
 * @param {Deal} deal
 * @returns {Deal}
 */
export function unsentAgain(deal) {
  /** @type {Queued[]} */
  const changes = [];
  for (let from = 0; from < deal.log.length; from += MAX_BATCH) {
    const moves = deal.log.slice(from, from + MAX_BATCH);
    changes.push({ action: "moves", body: { moves }, requestId: newId() });
  }
  if (deal.status === "ended") changes.push({ action: "end", body: {}, requestId: newId() });
  return { ...deal, booked: null, changes };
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
 * What the API would answer, but for the books.
 * @param {Deal} deal
 */
export function stateOf(deal) {
  const { id, rules, deck, status, coached, seconds, net_cents, stakes, log } = deal;
  const { practice = false, undone = [] } = deal;
  const isPlaying = status === "playing";
  const table = tableOf(replay(deal).position, !isPlaying);
  const { cards } = table.after_sweep;
  const undo_refusal = undoRefusal(deal);
  return {
    ...{ id, rules, deck, status, coached, seconds, net_cents, undo_refusal, ...table },
    ...{ game: "klondike", kind: practice ? "practice" : "booked", practice },
    ...{ remark: "", pinned: [], draws: [] },
    after_sweep: { cards, net_cents: netCents(stakes, cards) },
    per_card_cents: stakes.per_card_cents,
    moves_made: log.length,
    revision: deal.turn,
    can_undo: isPlaying && log.length > 0,
    can_redo: isPlaying && hasFreeUndo(deal) && undone.length > 0,
    can_restart: practice || (isPlaying && hasFreeUndo(deal)),
    is_here: true,
    is_unsent: !isSent(deal),
  };
}
