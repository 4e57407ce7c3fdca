// @ts-check
// What a file would add, or the question that it raises, or why it cannot come in.

import { button, byId, element } from "../lib/elements.js";
import { formatMoney } from "../lib/money.js";
import { moneyElement } from "../lib/money-elements.js";

/** @import { Answer, Arrival, Options, Outcome, Problem, Refusal, SampleDeal } from "./shapes.js" */
/** @typedef {(options: Options) => void} Change */

const MAX_PROBLEMS = 50; // the server lists no more
/** @type {Record<string, string>} The options that can also be typed. */
const TYPED = {
  year: "Another year",
  running_from_cents: "Type what it began at",
  buy_in_cents: "Type the stakes",
};
const [panel, outcome, findings, go] = ["preview", "outcome", "findings", "go"].map(byId);
const GAME_NAMES = JSON.parse(String(panel.dataset.gameNames));

/** @param {number} number */
const count = (number) => number.toLocaleString("en-US");
/** @type {(number: number, noun: string) => string} */
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
/** @param {string} text */
const paragraph = (text, className = "typed") => element("p", { className }, text);
/** @param {string} text */
const warning = (text) => element("div", { className: "notice notice-error" }, paragraph(text));

/**
 * From the text alone: a Date would move the day into this browser's zone.
 * @param {string} moment
 */
function dayOf(moment) {
  const [year, month, day] = moment.slice(0, 10).split("-").map(Number);
  return `${day} ${new Date(2000, month - 1).toLocaleString("en-US", { month: "short" })} ${year}`;
}

/**
 * @param {string} title
 * @param {Node[]} parts
 */
function draw(title, parts, action = "") {
  panel.hidden = false;
  outcome.textContent = title;
  findings.replaceChildren(...parts);
  Object.assign(go, { hidden: !action, disabled: false, textContent: action });
}

/**
 * @param {SampleDeal[]} sample
 * @param {number} total
 * @param {boolean} isStaked
 */
function sampleTable(sample, total, isStaked) {
  const head = ["Row", "Deal", "Count", ...(isStaked ? ["Net"] : [])].map((text, at) =>
    element("th", { scope: "col", className: at > 1 ? "number" : "" }, text),
  );
  const rows = sample.map((deal) => {
    const about = [GAME_NAMES[deal.game], deal.player, deal.note].filter(Boolean).join(" · ");
    const when =
      dayOf(deal.played_at) + (deal.date_only ? "" : `, ${deal.played_at.slice(11, 16)}`);
    const figures = [count(deal.cards), ...(isStaked ? [moneyElement(deal.net_cents)] : [])];
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, count(deal.row)),
      element("td", {}, when, paragraph(about.slice(0, 120), "muted typed")),
      ...figures.map((figure) => element("td", { className: "number" }, figure)),
    );
  });
  const title = sample.length < total ? "The first and last deals" : "Every deal";
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  const table = element("table", { className: "table" }, ...parts);
  return element("details", {}, element("summary", {}, title), table);
}

/**
 * @param {Arrival} arrival
 * @param {boolean} isNew the player
 * @param {boolean} isStaked
 */
function arrivalItem({ player, deals, first_day, last_day, net_cents }, isNew, isStaked) {
  const days = [...new Set([first_day, last_day])].map(dayOf).join(" to ");
  const whose = element("strong", {}, `${player}${isNew ? " (a new player)" : ""}`);
  const about = element("div", { className: "typed" }, whose);
  about.append(paragraph(`${counted(deals, "deal")}, ${days}`, "muted"));
  const net = element("span", { className: "figure" }, isStaked ? moneyElement(net_cents) : "");
  return element("li", {}, about, net);
}

/**
 * @param {Answer} answer
 * @param {Change} change
 */
function answerButton({ label, options, deals, net_cents, opening_cents, problems }, change) {
  const follows = [deals ? `${counted(deals, "deal")}, ${formatMoney(net_cents)}` : "No deals"];
  if (opening_cents) follows.push(`opening amount ${formatMoney(opening_cents)}`);
  if (problems) follows.push(`${count(problems)} to put right`);
  const parts = [element("span", {}, label), " ", element("small", {}, follows.join(" · "))];
  return button("button answer typed", () => change(options), ...parts);
}

/**
 * @param {Outcome} found
 * @param {Change} change
 */
export function showOutcome(found, change) {
  const { imported, duplicates, bankroll_entries: entries, totals, warnings, sample } = found;
  const isStaked = Boolean(totals.buy_in_cents || totals.payout_cents);
  const items = found.arriving.map((each) =>
    arrivalItem(each, found.new_players.includes(each.player), isStaked),
  );
  const notices = found.notices.filter((notice) => !warnings.includes(notice));
  if (duplicates) {
    notices.unshift(`Already in your history, and left out: ${counted(duplicates, "deal")}.`);
  }
  const arriving = imported ? counted(imported, "deal") : counted(entries, "bankroll change");
  draw(
    imported || entries ? `${arriving} ready to import` : "Nothing new to import",
    [
      element("ul", { className: "list arriving", hidden: !items.length }, ...items),
      ...found.offers.map((offer) => answerButton(offer, change)),
      ...warnings.map(warning),
      ...notices.map((notice) => paragraph(notice)),
      ...(sample.length ? [sampleTable(sample, imported + duplicates, isStaked)] : []),
    ],
    imported || entries ? `Import ${arriving}` : "",
  );
}

/** @param {Problem} problem */
function problemItem({ row, column, cell, cause }) {
  const place = element("strong", {}, `Row ${count(row)}, ${column}: `);
  return element("li", {}, place, cell ? element("code", {}, cell) : "The cell", ` ${cause}.`);
}

/**
 * Whether the file never got a reading, so that the same request may yet succeed.
 * @param {number} status
 */
export const wasLost = (status) => !status || status >= 500;

/**
 * @param {Refusal} refusal
 * @param {Change} change
 */
export function showRefusal(refusal, change) {
  const { status, message, reason = message, question, option = "" } = refusal;
  const { answers = [], problems = [] } = refusal;
  if (question) {
    const offered = answers.map((answer) => answerButton(answer, change));
    const field = /** @type {HTMLElement} */ (byId("choices").querySelector(`[name="${option}"]`));
    if (TYPED[option]) offered.push(button("button", () => field.focus(), TYPED[option]));
    draw(question, [
      paragraph(reason),
      element("div", { className: "stack stack-tight" }, ...offered),
      paragraph("Or change how your sheet is read, below.", "hint"),
    ]);
  } else if (problems.length) {
    const first = problems.length < MAX_PROBLEMS ? "" : "The first ";
    draw(`${first}${counted(problems.length, "problem")} to put right`, [
      paragraph(
        "Nothing was imported. Leave those rows out or change how your sheet is read, below. " +
          "Or correct the file and choose it again.",
      ),
      element("ul", { className: "list problems" }, ...problems.map(problemItem)),
    ]);
  } else {
    const retry = element("div", { className: "row", hidden: !wasLost(status) });
    retry.append(button("button", () => change({}), "Try again"));
    draw(status ? "Nothing was imported" : "No answer came", [warning(reason), retry]);
  }
}
