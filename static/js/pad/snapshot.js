// @ts-check
// Reading an answer of GET /seats.

import { memberOf } from "./placing.js";

/** @import { Deal, Game, Sitting, Snapshot, Terms, Totals } from "./shapes.js" */
/** @import { StoredDeal, StoredSeat, StoredSession, StoredSitting } from "./shapes.js" */
/** @import { StoredTerms, StoredTotals } from "./shapes.js" */
/** @import { Books, Place } from "./placing.js" */

/**
 * Books that the queue can be played over. With no snapshot they have one player, a newcomer.
 * @param {Game} game
 * @param {Snapshot | null} snapshot
 * @returns {Books}
 */
export function unpack(game, snapshot) {
  const sittings = (snapshot?.sittings ?? []).map(sittingOf);
  const players = (snapshot?.seats ?? [game.empty_seat]).map((seat) => ({
    id: seat.player.id,
    name: seat.player.name,
    bankrollCents: seat.player.bankroll_cents,
    bankrollSince: seat.player.bankroll_since ? Date.parse(seat.player.bankroll_since) : -Infinity,
    place: seat.session ? placeOf(seat, seat.session, sittings) : null,
    opensOn: seat.opens_on,
    isNewToGame: seat.is_new_to_game ?? false,
  }));
  const { rules, stakes } = game.empty_seat;
  return { players, usual: { rules, stakes }, breakMs: game.long_break_seconds * 1000 };
}

/**
 * For a game first opened with no network: the players known from another, with no session yet.
 * @param {Game} game
 * @param {Record<string, Snapshot | null>} snapshots
 * @returns {Snapshot | null}
 */
export function borrowSeats(game, snapshots) {
  const known = Object.values(snapshots).find(Boolean);
  if (!known) return null;
  const seats = known.seats.map(({ player, former_ids }) => ({
    ...game.empty_seat,
    player,
    former_ids,
  }));
  return { ...known, seats, sittings: [] };
}

/**
 * @param {StoredDeal} stored
 * @returns {Deal}
 */
export function dealOf({ id, cards, won, net_cents, played_at, coached = false }) {
  return { id, cards, won, netCents: net_cents, at: played_at, coached, unsent: false };
}

/**
 * @param {Deal} deal
 * @returns {StoredDeal}
 */
export function storedDeal({ id, cards, won, netCents, at, coached }) {
  return { id, cards, won, net_cents: netCents, played_at: at, coached };
}

/**
 * @param {StoredSeat} seat
 * @param {StoredSession} stored
 * @param {Sitting[]} sittings gains the session's, if the snapshot does not list it
 * @returns {Place}
 */
function placeOf({ player, deals = [] }, stored, sittings) {
  const { id, name, sitting_id } = stored;
  const [terms, totals] = [termsOf(stored), totalsOf(stored.totals)];
  let sitting = sittings.find((each) => each.id === sitting_id);
  if (!sitting) {
    sitting = { id: sitting_id, name, terms, isPrivate: false, members: [] };
    sittings.push(sitting);
  }
  if (!memberOf(sitting, player)) {
    sitting.members.push({ ...totals, playerId: player.id, name: player.name, sessionId: id });
  }
  const { stopLossCents, goalCents } = terms;
  const facts = { id, name, deals: deals.map(dealOf), lastAt: Date.parse(stored.last_played_at) };
  const session = { ...facts, ...totals, stopLossCents, goalCents };
  return { session, terms, sitting, order: -sittings.indexOf(sitting) };
}

/**
 * @param {StoredSitting} stored
 * @returns {Sitting}
 */
function sittingOf(stored) {
  const { id, name, version, is_host, is_private, is_a_visit, player_ids, standings } = stored;
  const members = [...standings]
    .sort((a, b) => player_ids.indexOf(a.player_id) - player_ids.indexOf(b.player_id))
    .map((each) => ({
      ...totalsOf(each.totals),
      playerId: each.player_id,
      name: each.name,
      sessionId: each.session_id,
      hasDealOpen: each.playing,
    }));
  const terms = termsOf(stored);
  const sharing = { version, isHost: is_host, isVisit: is_a_visit };
  return { id, name, ...sharing, terms, isPrivate: is_private, members };
}

/**
 * @param {StoredTerms} stored
 * @returns {Terms}
 */
function termsOf({ rules, buy_in_cents, per_card_cents, win_payout_cents, ...rest }) {
  const stakes = { buy_in_cents, per_card_cents, win_payout_cents };
  return { rules, stakes, stopLossCents: rest.stop_loss_cents, goalCents: rest.goal_cents };
}

/**
 * @param {StoredTotals} stored
 * @returns {Totals}
 */
function totalsOf({ deals, wins, cards, net_cents }) {
  return { count: deals, wins, cards, netCents: net_cents };
}
