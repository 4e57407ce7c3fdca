// @ts-check
// The standings of a sitting that is shared with friends, kept fresh above the pad's total.
// Only such a pad loads this.

import { fetchSoon, hasChanged, poll } from "../friends/polling.js";
import { element, fill } from "../lib/elements.js";
import { recall, remember } from "../lib/storage.js";
import { figure, verdict } from "./results.js";
import { ranked } from "./standings.js";

/** @import { Evening, Sitting } from "./shapes.js" */
/**
 * @typedef {object} Last
 * @property {string} id
 * @property {string} game
 * @property {string} [account_id]
 * @property {number} at
 * @property {string} [news] what has become of it since this pad was in it
 * @property {string | null} [version] that the news is of; null if the account is out of it
 *
 * @typedef {{name: string, place: number, playing: boolean, totals: {deals: number}}} Row
 * @typedef {{version?: string | null, is_final?: boolean, standings?: Row[]}} Answer
 */

const LAST = "pad.shared";
const SAID_FOR_MS = 12 * 3600 * 1000;
const MINUTE_MS = 60 * 1000;

const strip = element("a", { className: "rivals", hidden: true });

const line = (/** @type {string} */ text) => element("span", { className: "one-line" }, text);

/** @param {Evening} table */
const sharedOf = ({ sittings }) => sittings.find(({ version }) => version);

/** @param {Evening} table */
function begin(table) {
  const href = new URL("../../css/rivals.css", import.meta.url).href;
  document.head.append(element("link", { rel: "stylesheet", href, onload: showMine }));
  strip.dataset.pad = "rivals";
  document.querySelector(".pad-seats")?.after(strip);
  poll(async () => {
    const { id, version } = sharedOf(table) ?? {};
    if (!id || !version) await askAfter(table);
    else if (await hasChanged(id, version)) await table.sync.run();
  });
}

/** However many are playing, one's own place is in view. */
function showMine() {
  const mine = strip.querySelector(".is-mine")?.getBoundingClientRect();
  if (mine) strip.scrollLeft += mine.right + mine.height - strip.getBoundingClientRect().right;
}

/** @param {Answer} sitting */
function newsOf({ version, is_final, standings = [] }) {
  if (!version) return "You left your friends’ game, or were removed";
  if (!is_final) return "Your friends can play on · Rejoin them";
  const playing = standings.filter((each) => each.playing).map(({ name }) => name);
  if (playing.length) return `It is over · Still playing: ${playing.join(", ")}`;
  const first = standings.filter(({ place, totals }) => place === 1 && totals.deals);
  return `It is over · ${verdict(first)}`;
}

/**
 * Learns why the pad is out of its last sitting. Even an ended one can have late deals to come.
 * @param {Evening} table
 */
async function askAfter(table) {
  const last = lastOf(table);
  if (!last || last.version === null) return;
  const headers = last.version ? { "If-None-Match": `"${last.version}"` } : undefined;
  const response = await fetchSoon(`/api/v1/sittings/${last.id}`, headers);
  if (!response.ok) return;
  const answer = await response.json();
  if (sharedOf(table) || lastOf(table)?.id !== last.id) return;
  remember(LAST, { ...last, news: newsOf(answer), version: answer.version });
  drawRivals(table);
}

/**
 * @param {Evening} table
 * @param {Sitting} sitting
 */
function standings({ game }, { members, terms }) {
  if (members.every(({ playerId }) => playerId)) {
    return [line("Waiting for friends to join")];
  }
  return ranked(game, members).map((each) =>
    element(
      "span",
      { className: each.playerId ? "rival is-mine" : "rival" },
      line(each.name),
      " ",
      figure(game, each, terms.stakes),
    ),
  );
}

/**
 * The shared sitting that this pad was in until lately, so that its end does not go unsaid.
 * @param {Evening} table
 */
function lastOf({ game, snapshot }) {
  const last = /** @type {Last | null} */ (recall(LAST));
  if (last && (last.account_id !== snapshot?.account_id || Date.now() - last.at > SAID_FOR_MS)) {
    remember(LAST, null);
    return null;
  }
  return last?.game === game.key ? last : null;
}

/** @param {Evening} table */
export function drawRivals(table) {
  if (!strip.isConnected) begin(table);
  const shared = sharedOf(table);
  const { game, snapshot } = table;
  if (shared) {
    const account_id = snapshot?.account_id;
    // Each change redraws the other tabs, which would answer with a change of their own.
    const at = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
    remember(LAST, { id: shared.id, game: game.key, account_id, at });
  }
  const last = lastOf(table);
  strip.hidden = !last;
  strip.href = `/sittings/${last?.id}`;
  const news = last?.news ?? "Your game with friends · Open it";
  fill(strip, shared?.members ?? news, () => {
    requestAnimationFrame(showMine);
    return shared ? standings(table, shared) : [line(news)];
  });
  if (!shared && !last?.news) askAfter(table).catch(() => {});
}
