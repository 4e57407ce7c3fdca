// @ts-check
// Who is seated on this browser, and what moves the seat. A reload never does.

import { recall, remember } from "../lib/storage.js";
import { company, isPlaying, nextTurn } from "./turns.js";

/** @import { Seat } from "./shapes.js" */

const COACHED_DEALS = 200; // whose ids are kept, so that each moves the turn once

/** @param {string} key */
const recallIds = (key) => /** @type {(string | null)[] | null} */ (recall(key));

/** @param {Seat[]} seats */
export const seated = (seats) => seats.find(({ id }) => id === recall("pad.seat")) ?? seats[0];

/** @param {string | null} playerId */
export const sit = (playerId) => remember("pad.seat", playerId);

/** @param {Seat[]} seats */
export const isByTurns = (seats) => Boolean(recall("pad.turns")) && seats.length > 1;

/**
 * Takes up a choice of player made on another page, once. The player that a page was merely
 * served for only stands in for a seat that this browser does not have.
 * @param {Seat[]} seats
 * @param {{player_id?: string, seat_choice?: string | null}} page
 */
export function followPage(seats, { player_id, seat_choice }) {
  if (!player_id) return;
  const isNewChoice = seat_choice && seat_choice !== recall("pad.choice");
  if (isNewChoice) {
    remember("pad.choice", seat_choice);
    remember("pad.expected", []); // the other page may have asked who is here
  }
  if (isNewChoice || !seats.some(({ id }) => id === recall("pad.seat"))) sit(player_id);
}

/**
 * Keeps one turn for a player who has yet to join the sitting.
 * @param {string | null} playerId
 */
export function expectPlayer(playerId) {
  remember("pad.expected", [...new Set(recallIds("pad.expected")).add(playerId)]);
}

/**
 * Seats the player whose deal was undone.
 * @param {string | null} playerId
 */
export function sitAfterUndo(playerId) {
  sit(playerId);
  remember("pad.undone", playerId);
}

/**
 * Seats a player by a tap. Whoever is passed over so, just after their only deal was undone, had
 * it by mistake and is not here.
 * @param {Seat[]} seats
 * @param {string | null} playerId
 * @param {number} time
 */
export function sitByHand(seats, playerId, time) {
  const { id, session } = seated(seats);
  if (id && id !== playerId && id === recall("pad.undone") && !session.count) {
    remember("pad.absent", { ...recallAbsences(), [id]: time });
  }
  remember("pad.undone", null);
  sit(playerId);
}

const recallAbsences = () => /** @type {Record<string, number>} */ (recall("pad.absent") ?? {});

/**
 * A deal or a new session brings them back.
 * @param {Seat} seat
 */
const isAbsent = ({ id, session }) =>
  !session.count && session.lastAt !== null && session.lastAt <= recallAbsences()[id ?? ""];

/**
 * Moves the seat on after a player's deal, if people are taking turns.
 * @param {Seat[]} seats with that deal in them
 * @param {string | null} playerId
 * @param {boolean} hasJustJoined whether the deal opened their session
 */
export function passTurn(seats, playerId, hasJustJoined) {
  const seat = seats.find(({ id }) => id === playerId);
  if (!seat || !isByTurns(seats)) return;
  const expected = recallIds("pad.expected") ?? [];
  const isFirstRound = hasJustJoined && seats.every(({ session }) => session.count <= 1);
  const next = nextTurn(seats, seat, {
    hasJustJoined: isFirstRound,
    expected,
    absent: seats.filter(isAbsent),
  });
  const waiting = seats.filter((each) => each !== next && !isPlaying(each)).map(({ id }) => id);
  remember(
    "pad.expected",
    expected.filter((id) => waiting.includes(id)),
  );
  remember("pad.undone", null);
  sit(next.id);
}

/**
 * The coach books a deal on its own page, so the pad learns of it only from a snapshot.
 * @param {Seat[]} seats
 * @param {string} gameKey
 */
export function followCoachedDeals(seats, gameKey) {
  const key = `pad.coached.${gameKey}`;
  const known = recallIds(key);
  const fresh = seats
    .flatMap(({ session }) => session.deals)
    .filter(({ id, coached }) => coached && !known?.includes(id));
  if (known && !fresh.length) return;
  remember(key, [...fresh.map(({ id }) => id), ...(known ?? [])].slice(0, COACHED_DEALS));
  const seat = seated(seats);
  const [last] = seat.session.deals;
  // With nothing known yet, there is no telling a new deal from an old one.
  if (!known || !fresh.includes(last)) return;
  const wasFollowed = company(seats, seat).some(
    ({ session }) => session.count && Number(session.lastAt) > Date.parse(last.at),
  );
  if (!wasFollowed) passTurn(seats, seat.id, seat.session.count === 1);
}
