// @ts-check
// Whose turn is next. Turns go round a sitting, and pass over the account's other players.

import { memberOf } from "./placing.js";

/** @import { Seat } from "./shapes.js" */

/** @param {Seat} seat */
export const isPlaying = ({ session }) => session.lastAt !== null;

/**
 * Those whom a player takes turns with, the player included, in the order of the seats.
 * They are the sitting and whoever would join it. Players who each sit alone go round together.
 * @param {Seat[]} seats
 * @param {Seat} seat
 */
export function company(seats, seat) {
  const hasLeft = (/** @type {Seat} */ each) =>
    each !== seat && !isPlaying(each) && seat.sitting && memberOf(seat.sitting, each);
  const present = seats.filter((each) => !hasLeft(each));
  const together = (/** @type {Seat} */ one) =>
    present.filter((each) => each === one || (one.sitting && each.sitting === one.sitting));
  if (together(seat).length > 1) return together(seat);
  return present.filter((each) => together(each).length === 1);
}

/**
 * Who follows `seat`, whose deal is in the books by now.
 *
 * Someone who has not joined the sitting may have gone home. They get a turn only while people
 * are still sitting down, or if they are expected.
 * @param {Seat[]} seats
 * @param {Seat} seat
 * @param {{hasJustJoined: boolean, expected: (string | null)[], absent?: Seat[]}} facts
 */
export function nextTurn(seats, seat, { hasJustJoined, expected, absent = [] }) {
  const round = company(seats, seat).filter((each) => each === seat || !absent.includes(each));
  const index = round.indexOf(seat);
  const others = [...round.slice(index + 1), ...round.slice(0, index)];
  const isDue = (/** @type {Seat} */ each) =>
    hasJustJoined || isPlaying(each) || expected.includes(each.id);
  return others.find(isDue) ?? (seat.sitting?.isPrivate ? seat : (others[0] ?? seat));
}
