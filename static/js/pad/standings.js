// @ts-check
// Who is doing best in a sitting. It mirrors `rank` in services/reports/standings.py.

import { memberOf } from "./placing.js";

/** @import { Game, Seat, Sitting, Totals } from "./shapes.js" */

/** @param {Totals} totals */
export const averageCount = ({ cards, count }) => (count ? cards / count : 0);

/**
 * Best first: by money, then wins, then the average count, and last those yet to play. A game of
 * rounds ignores the wins. Those who are level stay in the order given.
 * @template {Totals} Row
 * @param {Game} game
 * @param {Row[]} rows
 */
export function ranked(game, rows) {
  const direction = game.fewer_is_better ? 1 : -1;
  return [...rows].sort(
    (a, b) =>
      Number(!a.count) - Number(!b.count) ||
      b.netCents - a.netCents ||
      (game.round ? 0 : b.wins - a.wins) ||
      direction * (averageCount(a) - averageCount(b)),
  );
}

/**
 * The sitting whose standings concern this player: their own, else one that they have left.
 * @param {Seat} seat
 * @param {Sitting[]} sittings those going on
 */
export const sittingToShow = (seat, sittings) =>
  seat.sitting ?? sittings.find((sitting) => memberOf(sitting, seat)) ?? null;

/**
 * Those level with the best, if anyone has played.
 * @template {Totals} Row
 * @param {Game} game
 * @param {Row[]} rows
 */
export function winners(game, rows) {
  const [best] = ranked(game, rows);
  return rows.filter((row) => row.count && ranked(game, [row, best])[0] === row);
}
