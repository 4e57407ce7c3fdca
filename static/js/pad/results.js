// @ts-check
// Standings on the page: the sheet's table, and the final ones that a phone keeps when a sitting is
// ended with no network.

import { element, fill, write } from "../lib/elements.js";
import { numeral } from "../lib/money.js";
import { moneyElement } from "../lib/money-elements.js";
import { part } from "./dom.js";
import { finalOf, markFinalRead } from "./final.js";
import { hasMoney } from "./money.js";
import { memberOf } from "./placing.js";
import { averageCount, ranked, sittingToShow, winners } from "./standings.js";
import { plural } from "./words.js";

/** @import { Game, Seat, Sitting, Snapshot, Stakes, Totals } from "./shapes.js" */
/** @typedef {{game: Game, snapshot: Snapshot | null, seat: Seat, seats: Seat[], sittings: Sitting[]}} Table */

const UNSENT = "Your friends hear of it when you are back online. Their last deals may be missing.";

const find = (/** @type {string} */ name) => /** @type {HTMLElement} */ (part(name));
const dialog = () => /** @type {HTMLDialogElement} */ (part("final"));
const cell = (/** @type {Node | string} */ child) => element("td", { className: "number" }, child);
const figureTitle = (/** @type {Game} */ game) => (game.round ? "Average a hole" : "Session");

/**
 * The figure that a player is ranked by.
 * @param {Game} game
 * @param {Totals} totals
 * @param {Stakes} stakes
 */
export function figure(game, totals, stakes) {
  if (hasMoney(stakes) || totals.netCents !== 0) return moneyElement(totals.netCents);
  const average = totals.count ? numeral(averageCount(totals).toFixed(2)) : "–";
  const text = game.round ? average : plural(totals.wins, "wins");
  return element("span", { className: "figure" }, text);
}

/**
 * @param {Game} game
 * @param {Totals & {name: string}} player
 * @param {Stakes} stakes
 * @param {Node[]} more
 */
function row(game, player, stakes, ...more) {
  const name = element("th", { scope: "row", className: "typed" }, player.name);
  const result = cell(figure(game, player, stakes));
  return element("tr", {}, name, cell(String(player.count)), result, ...more);
}

/**
 * The total is one session's, while the standings add a player's online and earlier ones.
 * @param {Game} game
 * @param {Seat} seat
 */
export function inStandings(game, seat) {
  const { sitting, session } = seat;
  const mine = sitting && (sitting.version || sitting.members[1]) && memberOf(sitting, seat);
  if (!mine || mine.count === session.count) return "";
  const { textContent } = figure(game, mine, sitting.terms.stakes);
  return `In the standings: ${textContent} over ${plural(mine.count, "deals")}`;
}

/**
 * The seated player's sitting, best first, and below it the players who are not in it.
 * @param {Table} table
 * @param {boolean} withBankrolls
 */
export function drawStandings(table, withBankrolls) {
  const { game, seat, seats, sittings } = table;
  const sitting = sittingToShow(seat, sittings);
  const bankroll = (/** @type {string | null} */ playerId) => {
    const theirs = seats.find(({ id }) => id === playerId);
    return withBankrolls ? [cell(theirs ? moneyElement(theirs.bankrollCents) : "")] : [];
  };
  const unranked = (/** @type {Seat} */ { id, name, session, stakes }) =>
    row(game, { ...session, name }, stakes, ...bankroll(id));
  const outside = sitting ? seats.filter((each) => !memberOf(sitting, each)) : [];
  write(find("figure"), figureTitle(game));
  fill(find("standings"), [sitting, seats], () =>
    sitting
      ? ranked(game, sitting.members).map((each) =>
          row(game, each, sitting.terms.stakes, ...bankroll(each.playerId)),
        )
      : seats.map(unranked),
  );
  find("outside-title").hidden = !outside.length;
  fill(find("outside"), [outside, withBankrolls], () => outside.map(unranked));
  find("open-final").hidden = !finalOf(table);
}

/**
 * Opens them by itself at each load, until they have been closed once.
 * @param {Table} table
 */
export function bindFinal(table) {
  find("open-final").onclick = () => showFinal(table);
  // The dialog's own close event comes too late for a reload that follows at once.
  dialog().onsubmit = dialog().oncancel = markFinalRead;
  if (finalOf(table)?.is_read === false) showFinal(table);
}

/** @param {Table} table */
export function showFinal(table) {
  const final = finalOf(table);
  if (!final) return;
  const sections = final.sittings.flatMap((sitting) => finalSection(table.game, sitting));
  find("final-sittings").replaceChildren(...sections);
  if (!dialog().open) dialog().showModal();
}

/**
 * @param {Game} game
 * @param {Sitting} sitting
 */
function finalSection(game, { name, members, terms, version }) {
  const titles = ["Player", "Deals", figureTitle(game)].map((title, index) =>
    element("th", { scope: "col", className: index ? "number" : "" }, title),
  );
  const rows = ranked(game, members).map((each) => row(game, each, terms.stakes));
  const head = element("thead", {}, element("tr", {}, ...titles));
  const result = members.length > 1 && verdict(winners(game, members));
  const heading = [name, result].filter(Boolean).join(" · ");
  return [
    element("h3", { className: "typed" }, heading || "Played alone"),
    element("table", { className: "table" }, head, element("tbody", {}, ...rows)),
    element("p", { className: "hint" }, version && UNSENT),
  ];
}

/**
 * In the words of templates/components/standings.html.
 * @param {{name: string}[]} first those in first place
 */
export function verdict(first) {
  const names = first.map(({ name }) => name);
  if (!names.length) return "No deals were played";
  return `${names.length > 1 ? "A tie" : "Winner"}: ${names.join(", ")}`;
}
