// What a file would add, or why it cannot come in.

import { button, byId, element } from "../lib/elements.js";
import { moneyElement } from "../lib/money-elements.js";

const MAX_PROBLEMS = 50; // the server stops looking after so many
const ORDERS = { dmy: "Day first", mdy: "Month first", ymd: "Year first" };
const TYPED = { year: "Another year", running_from_cents: "Type the amount" };
const [panel, outcome, findings, go] = ["preview", "outcome", "findings", "go"].map(byId);
const GAME_NAMES = JSON.parse(panel.dataset.gameNames);

const count = (number) => number.toLocaleString("en-US");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const paragraph = (text, className = "typed") => element("p", { className }, text);
const monthName = (month) => new Date(2000, month - 1).toLocaleString("en-US", { month: "short" });

/** From the text alone: a Date would move the day into this browser's zone. */
function when({ played_at: moment, date_only: dateOnly }) {
  const [year, month, day] = moment.slice(0, 10).split("-").map(Number);
  const time = dateOnly ? "" : `, ${moment.slice(11, 16)}`;
  return `${day} ${monthName(month)} ${year}${time}`;
}

function draw(title, parts, action = "") {
  panel.hidden = false;
  outcome.textContent = title;
  findings.replaceChildren(...parts.filter(Boolean));
  Object.assign(go, { hidden: !action, disabled: false, textContent: action });
}

function sampleTable(sample, total, isStaked) {
  const cell = (content) => element("td", { className: "number" }, content);
  const head = ["Row", "Deal", "Count", ...(isStaked ? ["Net"] : [])].map((text, i) =>
    element("th", { scope: "col", className: i > 1 ? "number" : "" }, text));
  const rows = sample.map((deal) => {
    const about = paragraph([GAME_NAMES[deal.game], deal.player, deal.note].filter(Boolean).join(" · ").slice(0, 120), "muted typed");
    const row = element("th", { scope: "row" }, count(deal.row));
    return element("tr", {}, row, element("td", {}, when(deal), about), cell(count(deal.cards)), isStaked && cell(moneyElement(deal.net_cents)));
  });
  const summary = element("summary", {}, sample.length < total ? "The first and last deals" : "Every deal");
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  return element("details", {}, summary, element("table", { className: "table" }, ...parts));
}

export function showOutcome({ imported, duplicates, bankroll_entries: entries, totals, new_players: players, notices, warnings, sample }) {
  const fact = (label, value) =>
    element("div", {}, element("dt", { className: "eyebrow" }, label), element("dd", { className: "figure" }, value));
  const isStaked = Boolean(totals.buy_in_cents || totals.payout_cents);
  const facts = [fact("In the file", count(imported + duplicates)), fact("Wins", count(totals.wins)), isStaked && fact("The file’s net", moneyElement(totals.net_cents))];
  const arriving = imported ? counted(imported, "deal") : entries && counted(entries, "bankroll change");
  draw(
    arriving ? `${arriving} ready to import` : "Nothing new to import",
    [
      element("dl", { className: "facts" }, ...facts),
      ...warnings.map((warning) => element("div", { className: "notice notice-error" }, paragraph(warning))),
      duplicates && paragraph(`Already in your history, and left out: ${counted(duplicates, "deal")}.`),
      imported && players.length && paragraph(`New ${players.length === 1 ? "player" : "players"}: ${players.join(", ")}.`),
      ...notices.filter((notice) => !warnings.includes(notice)).map((notice) => paragraph(notice)),
      sample.length && sampleTable(sample, imported + duplicates, isStaked),
    ],
    arriving ? `Import ${arriving}` : "",
  );
}

function askOrder({ row, cell }, orders, onAnswer) {
  const numbers = cell.match(/\d+/g);
  const answers = orders.map((order) => {
    const [day, month, year] = [..."dmy"].map((letter) => numbers[order.indexOf(letter)]);
    const date = `${Number(day)} ${monthName(month)} ${year?.length === 2 ? "’" : ""}${year ?? ""}`.trim();
    return button("button", () => onAnswer({ date_order: order }), `${ORDERS[order]}: ${date}`);
  });
  draw(`Which day is ${cell}?`, [
    paragraph(`That is the date in row ${count(row)}, and the file does not settle it. Your answer goes for every date in it.`),
    element("div", { className: "row" }, ...answers),
  ]);
}

function problemItem({ row, column, cell, cause }) {
  const written = cell ? element("code", {}, cell) : "The cell";
  return element("li", {}, element("strong", {}, `Row ${count(row)}, ${column}: `), written, ` ${cause}.`);
}

/** Whether the file never got a reading, so that the same request may yet succeed. */
export const wasLost = (status) => !status || status >= 500;

export function showRefusal({ status, code, message, reason, problems = [], date_orders: orders, question, option, answers }, onAnswer) {
  if (code === "ambiguous_dates") return askOrder(problems[0], orders, onAnswer);
  if (question) {
    const offered = answers.map(({ label, options }) => button("button typed", () => onAnswer(options), label));
    const field = TYPED[option] && byId("choices").elements[option];
    if (field) offered.push(button("button", () => field.focus(), TYPED[option]));
    return draw(question, [
      paragraph(reason),
      element("div", { className: "row" }, ...offered),
      paragraph("Or change how your sheet is read, below.", "hint"),
    ]);
  }
  if (problems.length) {
    const title = problems.length < MAX_PROBLEMS ? counted(problems.length, "problem") : `The first ${MAX_PROBLEMS} problems`;
    return draw(`${title} to put right`, [
      paragraph("Nothing was imported. Leave those rows out or change how your sheet is read, below. Or correct the file and choose it again."),
      element("ul", { className: "list problems" }, ...problems.map(problemItem)),
    ]);
  }
  draw(status ? "Nothing was imported" : "No answer came", [
    element("div", { className: "notice notice-error" }, paragraph(reason ?? message)),
    wasLost(status) && element("div", { className: "row" }, button("button", () => onAnswer({}), "Try again")),
  ]);
}
