// @ts-check
// What the pad shows: the last snapshot with the queue played over it, by the server's own rules.

import { belongsTo, mergedGuestOf, seatOf } from "./entries.js";
import { isWin, netCents } from "./money.js";
import { memberOf, openSession, placeAt, place as placeDeal, running } from "./placing.js";
import { dealOf, unpack } from "./snapshot.js";

/** @import { Deal, Game, Seat, Sitting, Snapshot, Totals } from "./shapes.js" */
/** @import { CorrectEntry, DealEntry, Entry, RestoreEntry } from "./shapes.js" */
/** @import { Books, Place, Player } from "./placing.js" */

/**
 * The players as of `now`, and the sittings going on, last played first.
 * @param {number} now
 * @param {Game} game
 * @param {Snapshot | null} snapshot
 * @param {Entry[]} entries
 * @returns {{seats: Seat[], sittings: Sitting[]}}
 */
export function booksAt(now, game, snapshot, entries) {
  const books = unpack(game, snapshot);
  const replay = new Replay(game, books);
  for (const entry of countable(entries, game)) {
    // Only the server knows which sittings were the guest's, and so which of them this ends.
    if (entry.kind.startsWith("end") && mergedGuestOf(snapshot, entry)) continue;
    const player = books.players[seatNumber(snapshot, entry)];
    if (entry.kind === "end-all" && belongsTo(snapshot, entry)) {
      for (const each of books.players) end(each, entry);
    } else if (player) replay.apply(player, entry);
  }
  const seats = books.players.map((player) => shown(game, books, player, now));
  return { seats, sittings: running(books, now) };
}

/**
 * The game's entries, less those refused. Putting back a refused deal does not bring it in.
 * @param {Entry[]} entries
 * @param {Game} game
 */
function countable(entries, game) {
  const refused = entries.flatMap((each) =>
    each.kind === "deal" && each.status === "refused" ? each.id : [],
  );
  return entries
    .filter((each) => each.game === game.key && each.status !== "refused")
    .filter((each) => each.kind !== "restore" || !refused.includes(each.id));
}

/**
 * Whose entry it is, or -1. One logged before there were any books is the guest's.
 * @param {Snapshot | null} snapshot
 * @param {Entry} entry
 */
function seatNumber(snapshot, { player_id }) {
  if (!player_id) return !snapshot || snapshot.is_guest ? 0 : -1;
  const stored = seatOf(snapshot, player_id);
  return snapshot && stored ? snapshot.seats.indexOf(stored) : -1;
}

class Replay {
  /** @type {Map<string, {deal: Deal, place: Place}>} */
  #undone = new Map();

  /**
   * @param {Game} game
   * @param {Books} books
   */
  constructor(game, books) {
    this.game = game;
    this.books = books;
  }

  /**
   * @param {Player} player
   * @param {Entry} entry
   */
  apply(player, entry) {
    const { place } = player;
    const held = "id" in entry && place?.session.deals.find(({ id }) => id === entry.id);
    if (entry.kind === "deal" && !held) this.#log(player, entry);
    else if (entry.kind === "restore" && !held) this.#restore(player, entry);
    else if (entry.kind === "end") end(player, entry);
    else if (entry.kind === "correct" && place && held) this.#correct(player, place, held, entry);
    else if (entry.kind === "undo" && place && held) {
      this.#undone.set(held.id, { deal: held, place });
      enter(player, place, held, -1);
    }
  }

  /**
   * @param {Player} player
   * @param {DealEntry} entry
   */
  #log(player, entry) {
    const { game, books } = this;
    const { id, cards, at, won = isWin(game, cards) } = entry;
    const time = Date.parse(at);
    const place =
      placeAt(books, player, time) ??
      openSession(books, player, placeDeal(books, player, time, !entry.own_terms), time);
    const worth = netCents(game, place.terms.stakes, cards);
    const unsent = entry.status !== "sent";
    enter(player, place, { id, cards, won, at, netCents: worth, coached: false, unsent }, 1);
  }

  /**
   * The deal keeps its place among those of the same second.
   * @param {Player} player
   * @param {Place} place
   * @param {Deal} deal
   * @param {CorrectEntry} entry
   */
  #correct(player, place, deal, { cards, status, won = isWin(this.game, cards) }) {
    const { deals } = place.session;
    const worth = netCents(this.game, place.terms.stakes, cards);
    enter(player, place, deal, -1);
    Object.assign(deal, { cards, won, netCents: worth, unsent: status !== "sent" });
    enter(player, place, deal, 1);
    place.session.deals = deals;
  }

  /**
   * A snapshot taken since the undo lacks the deal, so the entry carries a copy.
   * @param {Player} player
   * @param {RestoreEntry} entry
   */
  #restore(player, entry) {
    const undone = this.#undone.get(entry.id);
    const deal = undone?.deal ?? dealOf(entry.deal);
    const isItsSession = [null, player.place?.session.id].includes(entry.session_id);
    const place = undone?.place ?? (isItsSession ? player.place : null);
    if (place) enter(player, place, deal, 1);
    else {
      // They have left that session, but its sitting may be going on without them.
      const members = this.books.players.flatMap((each) => each.place?.sitting.members ?? []);
      const member = members.find(({ sessionId }) => sessionId && sessionId === entry.session_id);
      tally(member, deal, 1);
      bank(player, deal, 1);
    }
  }
}

/**
 * Adds a deal to every sum that counts it, or with a sign of -1 takes it out.
 * @param {Player} player
 * @param {Place} place
 * @param {Deal} deal
 * @param {1 | -1} sign
 */
function enter(player, { session, sitting }, deal, sign) {
  bank(player, deal, sign);
  tally(session, deal, sign);
  tally(memberOf(sitting, player), deal, sign);
  const deals = sign > 0 ? [deal, ...session.deals] : session.deals.filter((each) => each !== deal);
  session.deals = deals.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  if (deals.length) session.lastAt = Date.parse(deals[0].at);
}

/**
 * @param {Totals | undefined} totals
 * @param {Deal} deal
 * @param {1 | -1} sign
 */
function tally(totals, deal, sign) {
  if (!totals) return;
  totals.count += sign;
  totals.wins += sign * Number(deal.won);
  totals.cards += sign * deal.cards;
  totals.netCents += sign * deal.netCents;
}

/**
 * @param {Player} player
 * @param {Deal} deal
 * @param {1 | -1} sign
 */
function bank(player, { at, netCents }, sign) {
  if (Date.parse(at) >= player.bankrollSince) player.bankrollCents += sign * netCents;
}

/**
 * A session with deals after that moment was carried on from another device, and goes on.
 * @param {Player} player
 * @param {Entry} entry
 */
function end(player, { at }) {
  if (player.place && player.place.session.lastAt <= Date.parse(at)) player.place = null;
}

/**
 * @param {Game} game
 * @param {Books} books
 * @param {Player} player
 * @param {number} now
 * @returns {Seat}
 */
function shown(game, books, player, now) {
  const { id, name, bankrollCents } = player;
  const { terms, sitting } = placeDeal(books, player, now, true);
  const nothing = { count: 0, wins: 0, cards: 0, netCents: 0 };
  const noSession = { ...nothing, id: null, name: "", deals: [], lastAt: null };
  return {
    id,
    name,
    isFirst: player === books.players[0],
    bankrollCents,
    rules: terms.rules,
    stakes: terms.stakes,
    passes: game.passes?.[terms.rules],
    session: placeAt(books, player, now)?.session ?? noSession,
    sitting,
  };
}

/**
 * ISO 8601 to the second, in UTC, which the server dates by the account's time zone.
 * @param {number} time
 */
export const stamp = (time) => `${new Date(time).toISOString().slice(0, 19)}Z`;
