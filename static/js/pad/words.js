// What the pad says.

import { formatPrice as price, numeral } from "../lib/money.js";
import { countToMake, hasMoney } from "./money.js";

export const plural = (count, many) => `${numeral(count)} ${Math.abs(count) === 1 ? many.replace(/^(\w+)s\b/, "$1") : many}`;

export const clockTime = (time) => new Date(time).toTimeString().slice(0, 8);

/** What the next deal has to do. */
export function targets(game, { stakes, session }) {
  if (!hasMoney(stakes)) return session.count ? `Average: ${numeral((session.cards / session.count).toFixed(1))} ${game.unit}` : "";
  const even = countToMake(game, stakes, 0);
  const first = even === undefined ? "No count breaks even" : `${plural(even, game.unit)} breaks even`;
  if (session.netCents >= 0) return first;
  const level = countToMake(game, stakes, -session.netCents);
  const second = level === undefined ? "no one deal gets you level" : `${level} gets you level`;
  return `${first} · ${second}`;
}

export function termsText(game, { rules, stakes }) {
  const prices = hasMoney(stakes) ? `${price(stakes.buy_in_cents)} a deal, ${price(stakes.per_card_cents)} a card` : "No stakes";
  const win = stakes.win_payout_cents === null ? "" : `, ${price(stakes.win_payout_cents)} a win`;
  return `${game.rules[rules]} · ${prices}${win}`;
}

/** The stop-loss or goal, once the session has reached it. */
export function limitReached(session) {
  const { netCents, stopLossCents, goalCents } = session;
  if (stopLossCents && netCents <= -stopLossCents) return `Stop-loss of ${price(stopLossCents)} reached`;
  if (goalCents && netCents >= goalCents) return `Goal of ${price(goalCents)} reached`;
  return "";
}

export function ago(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return seconds < 60 ? `${seconds} s ago` : `${Math.floor(seconds / 60)} min ago`;
}
