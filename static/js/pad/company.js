// @ts-check
// What only a pad with several players needs: their buttons, the standings, and ending for everyone.

import { button, element, fill, write } from "../lib/elements.js";
import { part } from "./dom.js";
import { keepFinal, markFinalRead } from "./final.js";
import { bindFinal, drawStandings, inStandings, showFinal } from "./results.js";
import { showsMoney, standing } from "./score.js";
import { closeSheet } from "./sheet.js";
import { ranked, sittingToShow } from "./standings.js";
import { isPlaying } from "./turns.js";

/** @import { Evening } from "./shapes.js" */

/**
 * @param {Evening} table
 * @param {() => Promise<boolean>} endAll says whether that was saved
 */
export function bindCompany(table, endAll) {
  part("end-all").onclick = () => endForEveryone(table, endAll);
  bindFinal(table);
}

/** @param {Evening} table */
export function drawCompany(table) {
  const { game, seat, seats, sittings } = table;
  drawSeats(table);
  const hasRivals = sittings.some(({ members }) => members.length > 1);
  const forMoney = seats.some(showsMoney);
  part("standings-table").hidden = seats.length < 2 && !hasRivals;
  part("bankroll").hidden = !forMoney;
  drawStandings(table, forMoney);
  const isVisiting = sittings.some(({ isHost }) => isHost === false);
  part("end-all").hidden = isVisiting || !(hasRivals || seats.filter(isPlaying).length > 1);
  write(part("remark"), inStandings(game, seat));
  part("remark").hidden = !part("remark").textContent;
}

/** @param {Evening} table */
function drawSeats(table) {
  const row = part("seats");
  const ids = table.seats.map(({ id }) => id);
  row.hidden = ids.length < 2;
  fill(row, ids, () => ids.map((id) => button("seat", () => table.sit({ id }))));
  for (const [place, seat] of table.seats.entries()) {
    const [chip, score] = [row.children[place], standing(table.game, seat)];
    chip.ariaPressed = String(seat === table.seat);
    const name = () => element("span", { className: "one-line" }, seat.name);
    fill(chip, [seat.name, score.textContent], () => [name(), " ", score]);
  }
}

/**
 * @param {Evening} table
 * @param {() => Promise<boolean>} endAll
 */
async function endForEveryone(table, endAll) {
  closeSheet();
  await table.flush();
  const ours = sittingToShow(table.seat, table.sittings) ?? table.sittings[0];
  const ended = [...new Set([ours, ...table.sittings])];
  const shared = table.sittings.filter(({ version }) => version);
  const playing = shared.flatMap(({ members }) => members).filter((each) => each.hasDealOpen);
  const names = playing.map(({ name }) => name).join(", ");
  const warning =
    names && `Still playing an online deal: ${names}. The result will change as they finish. `;
  if (shared.length && !confirm(`${warning}End it on everyone’s phone?`)) return;
  if (!ours || !(await endAll())) return;
  keepFinal(table, ended);
  drawCompany(table);
  // A session's page shows one sitting's standings, so several are shown here.
  const [{ sessionId }] = ranked(table.game, ours.members);
  const hasPage = (sessionId || ours.version) && ended.length === 1;
  if (!hasPage || !(await table.flush())) return showFinal(table);
  markFinalRead();
  location.assign(ours.version ? `/sittings/${ours.id}` : `/sessions/${sessionId}?standings`);
}
