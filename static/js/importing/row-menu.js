// @ts-check
// What a person can say of one row of the grid, or of a cell in it.

import { button, byId } from "../lib/elements.js";

/** @import { GridRow, Options } from "./shapes.js" */
/** @typedef {{name: string, text: string}} Place A cell that holds one of the row's deals. */

const HEADER_WITHIN = 50;

/**
 * @param {string | undefined} list
 * @param {string} item
 * @param {boolean} isIn
 */
function listWith(list, item, isIn) {
  const others = (list?.split(",") ?? []).filter((each) => each !== item);
  return [...others, ...(isIn ? [item] : [])].join();
}

/**
 * @param {GridRow} row
 * @param {Place[]} places
 * @param {Options} said
 * @returns {[string, Options][]}
 */
function actions({ row, use }, places, { leave_out, keep }) {
  if (use === "header") return [["This is not a header", { header_row: "0", columns: "" }]];
  const number = String(row);
  const isOut = (/** @type {string} */ name) => Boolean(leave_out?.split(",").includes(name));
  const wantsIn = use === "left_out" || isOut(number);
  /** @type {[string, Options][]} */
  const found = places.map(({ name, text }) => [
    `${isOut(name) ? "Bring in" : "Leave out"} the ${text} in ${name}`,
    { leave_out: listWith(leave_out, name, !isOut(name)) },
  ]);
  found.push([
    wantsIn ? "Read this row" : "Leave out this row",
    { leave_out: listWith(leave_out, number, !wantsIn), keep: listWith(keep, number, wantsIn) },
  ]);
  if (use === "asked" && !wantsIn)
    found.push(["Read this row", { keep: listWith(keep, number, true) }]);
  if (row <= HEADER_WITHIN) found.push(["This is the header", { header_row: number, columns: "" }]);
  return found;
}

/**
 * @param {GridRow} row
 * @param {Place[]} places
 * @param {Options} said
 * @param {(options: Options) => void} change
 */
export function openRowMenu(row, places, said, change) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("row-menu"));
  const offer = (/** @type {[string, Options]} */ [label, options]) => {
    const choose = () => {
      dialog.close();
      change(options);
    };
    return button("button typed", choose, label);
  };
  byId("row-menu-title").textContent = `Row ${row.row}`;
  byId("row-actions").replaceChildren(...actions(row, places, said).map(offer));
  dialog.showModal();
}
