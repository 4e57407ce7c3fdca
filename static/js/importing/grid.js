// @ts-check
// The sheet itself: what each column was taken for, which cells are deals, and what is left out.

import { button, byId, element } from "../lib/elements.js";
import { openRowMenu } from "./row-menu.js";

/** @import { Column, GridRow, Options, Reading } from "./shapes.js" */
/** @typedef {(options: Options) => void} Change */

const [IGNORED, OPEN, MORE] = ["-", "?", "more"];
const USES = {
  header: "the header",
  deal: "read",
  future: "dated in the future",
  left_out: "left out",
  fault: "to put right",
  asked: "in question",
  unread: "not read yet",
};
const panel = byId("sheet-panel");
const table = /** @type {HTMLTableElement} */ (byId("grid"));
/** @type {{labels: Record<string, string>, menu: string[], spread: string[]}} */
const ROLES = JSON.parse(String(panel.dataset.roles));

/**
 * A column as a spreadsheet names it.
 * @param {number} index
 * @returns {string}
 */
const letter = (index) =>
  (index < 26 ? "" : letter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

export function hide() {
  panel.hidden = true;
}

/**
 * @param {Reading} reading
 * @param {Options} said what the person had said when it was read
 * @param {Change} change
 */
export function show({ columns = [], grid = [] }, said, change) {
  panel.hidden = !columns.length;
  const focused = table.contains(document.activeElement) && document.activeElement?.id;
  const heads = columns.map((_, index) => head(columns, index, change));
  const corner = element("th", { scope: "col" }, "Row");
  table.tHead?.replaceChildren(element("tr", {}, corner, ...heads));
  const rows = grid.flatMap((row, index) => {
    const skipped = row.row - (grid[index - 1]?.row ?? 0) - 1;
    const gap = skipped > 2 ? [gapOf(skipped, columns.length)] : [];
    return [...gap, line(row, columns, said, change)];
  });
  table.tBodies[0].replaceChildren(...rows);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @param {Column[]} columns
 * @param {number} index
 * @param {Change} change
 */
function head(columns, index, change) {
  const { header, role, fits } = columns[index];
  const select = element("select", { id: `column-${index}`, className: "input" });
  const offer = (/** @type {string[]} */ roles) => {
    const options = [...new Set([role, ...fits, IGNORED, ...roles])];
    select.replaceChildren(
      ...options.map((each) => new Option(ROLES.labels[each] ?? "More…", each)),
    );
  };
  offer([MORE]);
  const headed = header && `, ${header}`;
  select.ariaLabel = `Column ${letter(index)}${headed}`;
  select.onchange = () => {
    if (select.value === MORE) {
      offer(ROLES.menu);
      return select.showPicker?.();
    }
    const isTaken = (/** @type {string} */ each) =>
      each === select.value && !ROLES.spread.includes(each);
    const roles = columns.map((each) => (isTaken(each.role) ? IGNORED : each.role));
    roles[index] = select.value;
    change({ columns: roles.join() });
  };
  return element(
    "th",
    { scope: "col", className: { [IGNORED]: "is-unused", [OPEN]: "is-asked" }[role] ?? "" },
    select,
  );
}

/**
 * @param {number} rows
 * @param {number} width
 */
function gapOf(rows, width) {
  const text = `${rows.toLocaleString("en-US")} more rows`;
  return element("tr", { className: "sheet-gap" }, element("td", { colSpan: width + 1 }, text));
}

/**
 * @param {GridRow} row
 * @param {Column[]} columns
 * @param {Options} said
 * @param {Change} change
 */
function line(row, columns, said, change) {
  const leftOut = said.leave_out?.split(",") ?? [];
  const placeOf = (/** @type {number} */ index) => `${letter(index)}${row.row}`;
  const isSpread = (/** @type {number} */ index) =>
    ROLES.spread.includes(columns[index].role) && row.cells[index];
  const places = columns.flatMap((_, index) =>
    isSpread(index) && row.use !== "header" ? { name: placeOf(index), text: row.cells[index] } : [],
  );
  const open = (shown = places) => openRowMenu(row, shown, said, change);
  const cells = columns.map(({ role }, index) => {
    const isOut = row.use === "left_out" || role === IGNORED || leftOut.includes(placeOf(index));
    const cell = element("td", { className: isOut ? "is-out" : "" }, row.cells[index] ?? "");
    if (row.deals.includes(index) && row.cells[index]) {
      cell.className = row.use === "fault" ? "is-fault" : "is-deal";
    }
    if (row.cells[index] && (row.use === "asked" || (role === OPEN && row.use !== "left_out"))) {
      cell.className = "is-asked";
    }
    if (row.use === "future" && role === "date") {
      cell.append(" ", element("span", { className: "sheet-flag" }, "future"));
    }
    cell.onclick = () => open(places.filter(({ name }) => name === placeOf(index)));
    return cell;
  });
  const number = button("sheet-number", () => open(), String(row.row));
  Object.assign(number, { id: `row-${row.row}`, ariaLabel: `Row ${row.row}, ${USES[row.use]}` });
  const drawn = element("tr", {}, element("th", { scope: "row" }, number), ...cells);
  drawn.dataset.use = row.use;
  return drawn;
}
