// @ts-check
// Standings on the page: the sheet's table, and the final ones that a phone keeps when a sitting is
// ended with no network.

import { element, fill, write } from "../lib/elements.js";
import { numeral } from "../lib/money.js";
import { moneyElement } from "../lib/money-elements.js";
import { dialog, part } from "./dom.js";
import { finalOf, markFinalRead } from "./final.js";
import { hasMoney } from "./money.js";
import { memberOf } from "./placing.js";
import { averageCount, ranked, sittingToShow, winners } from "./standings.js";
import { plural } from "./words.js";

/** @import { Evening, Game, Seat, Sitting, Stakes, Totals } from "./shapes.js" */

const UNSENT = "Your friends hear of it when you are back online. Their last deals may be missing.";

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
 * @param {Evening} table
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
  write(part("figure"), figureTitle(game));
  fill(part("standings"), [sitting, seats], () =>
    sitting
      ? ranked(game, sitting.members).map((each) =>
          row(game, each, sitting.terms.stakes, ...bankroll(each.playerId)),
        )
      : seats.map(unranked),
  );
  part("outside-title").hidden = !outside.length;
  fill(part("outside"), [outside, withBankrolls], () => outside.map(unranked));
  part("open-final").hidden = !finalOf(table);
}

/**
 * Opens them by itself at each load, until they have been closed once.
 * @param {Evening} table
 */
export function bindFinal(table) {
  part("open-final").onclick = () => showFinal(table);
  // The dialog's own close event comes too late for a reload that follows at once.
  dialog("final").onsubmit = dialog("final").oncancel = markFinalRead;
  if (finalOf(table)?.is_read === false) showFinal(table);
}

/** @param {Evening} table */
export function showFinal(table) {
  const final = finalOf(table);
  if (!final) return;
  const sections = final.sittings.flatMap((sitting) => finalSection(table.game, sitting));
  part("final-sittings").replaceChildren(...sections);
  if (!dialog("final").open) dialog("final").showModal();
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
