// What the pad says.

import { countToMake, formatMoney, hasMoney } from "./money.js";

export const plural = (count, many) => `${count} ${count === 1 ? many.replace(/^(\w+)s\b/, "$1") : many}`;

export const clockTime = (time) => new Date(time).toTimeString().slice(0, 8);

/** What the next deal has to do. */
export function targets(game, { stakes, session }) {
  if (!hasMoney(stakes)) return "";
  const even = countToMake(game, stakes, 0);
  const first = even === undefined ? "No count breaks even" : `${plural(even, game.unit)} breaks even`;
  if (session.netCents >= 0) return first;
  const level = countToMake(game, stakes, -session.netCents);
  return `${first} · ${level === undefined ? "no one deal gets you level" : `${level} gets you level`}`;
}

/** The stop-loss or goal, once the session has reached it. */
export function limitReached({ netCents, stopLossCents, goalCents }) {
  const price = (cents) => formatMoney(cents, { signed: false });
  if (stopLossCents && netCents <= -stopLossCents) return `Stop-loss of ${price(stopLossCents)} reached`;
  if (goalCents && netCents >= goalCents) return `Goal of ${price(goalCents)} reached`;
  return "";
}

export function ago(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return seconds < 60 ? `${seconds} s ago` : `${Math.floor(seconds / 60)} min ago`;
}
