// @ts-check
// Where a deal goes, and on what terms: rules 3 to 5 of ledger/placing.py, so that a deal logged
// offline is priced as the server will price it.

/** @import { Prices, Session, Sitting, Terms } from "./shapes.js" */

/**
 * @typedef {object} Place A player's session, and where it is.
 * @property {Session & {lastAt: number}} session
 * @property {Terms} terms which can differ from the sitting's, since one session can be edited
 * @property {Sitting} sitting
 * @property {number} order higher for a session opened later
 *
 * @typedef {object} Player
 * @property {string | null} id
 * @property {string} name
 * @property {number} bankrollCents
 * @property {number} bankrollSince the time of the last fresh start, before which no deal counts
 * @property {Place | null} place null once the session is ended, but not when it lapses
 * @property {Prices} opensOn
 * @property {boolean} isNewToGame
 *
 * @typedef {{players: Player[], usual: Prices, breakMs: number}} Books
 * @typedef {{terms: Terms, sitting: Sitting | null}} NextDeal
 */

/**
 * Whether a deal is played and paid alike under both. The limits only advise.
 * @param {Prices} one
 * @param {Prices} other
 */
export const pricesLike = (one, other) =>
  one.rules === other.rules &&
  one.stakes.buy_in_cents === other.stakes.buy_in_cents &&
  one.stakes.per_card_cents === other.stakes.per_card_cents &&
  one.stakes.win_payout_cents === other.stakes.win_payout_cents;

/**
 * @param {Sitting} sitting
 * @param {{id: string | null}} player
 */
export const memberOf = (sitting, { id }) => sitting.members.find((each) => each.playerId === id);

/**
 * Where the player is at that time, unless their session has ended or lapsed.
 * @param {Books} books
 * @param {Player} player
 * @param {number} time
 */
export const placeAt = ({ breakMs }, player, time) =>
  player.place && time - player.place.session.lastAt < breakMs ? player.place : null;

/**
 * The sittings that someone is in at that time, last played first.
 * @param {Books} books
 * @param {number} time
 */
export function running(books, time) {
  const places = books.players.flatMap((player) => placeAt(books, player, time) ?? []);
  places.sort((a, b) => b.session.lastAt - a.session.lastAt || b.order - a.order);
  return [...new Set(places.map(({ sitting }) => sitting))];
}

/**
 * The terms of a deal played at that time, and its sitting unless it would open a new one.
 * @param {Books} books
 * @param {Player} player
 * @param {number} time
 * @param {boolean} joins whether the deal is sent with `joins_sitting`
 * @returns {NextDeal}
 */
export function place(books, player, time, joins) {
  const current = placeAt(books, player, time);
  if (current) return current;
  const goingOn = running(books, time);
  const shared = (joins || player.isNewToGame) && goingOn.find(({ isPrivate }) => !isPrivate);
  if (shared) return { terms: shared.terms, sitting: shared };
  const own = player.isNewToGame && !joins ? books.usual : player.opensOn;
  const open = goingOn.filter((sitting) => !memberOf(sitting, player));
  const alike = open.find(({ terms }) => pricesLike(terms, own));
  return { terms: alike?.terms ?? own, sitting: alike ?? null };
}

/**
 * Opens a session for the player, with the sitting's name and terms.
 * @param {Books} books
 * @param {Player} player
 * @param {NextDeal} next
 * @param {number} time
 * @returns {Place}
 */
export function openSession(books, player, next, time) {
  const { terms } = next;
  /** @type {Sitting} */
  const sitting = next.sitting ?? { id: null, name: "", terms, isPrivate: false, members: [] };
  const nothing = { count: 0, wins: 0, cards: 0, netCents: 0 };
  if (!memberOf(sitting, player)) {
    sitting.members.push({ ...nothing, playerId: player.id, name: player.name, sessionId: null });
  }
  const { rules, stakes, ...limits } = terms;
  const session = { ...nothing, ...limits, id: null, name: sitting.name, deals: [], lastAt: time };
  const order = 1 + Math.max(0, ...books.players.map((each) => each.place?.order ?? 0));
  if (!sitting.isVisit) {
    // Someone who has never played this game follows the last session that was open to all.
    const followers = books.players.filter(({ isNewToGame }) => isNewToGame && !sitting.isPrivate);
    for (const each of [player, ...followers]) each.opensOn = { rules, stakes };
    player.isNewToGame = false;
  }
  player.place = { session, terms, sitting, order };
  return player.place;
}
