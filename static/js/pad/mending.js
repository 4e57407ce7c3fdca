// @ts-check
// Entries that need a person: refused by the server, or logged while signed out.

import { button, element, fill } from "../lib/elements.js";
import { part } from "./dom.js";
import { allCounts, needsVerdict } from "./money.js";
import * as store from "./store.js";
import { clockTime } from "./words.js";

/** @import { Entry, Evening } from "./shapes.js" */

const KINDS = {
  deal: "A deal",
  correct: "A correction",
  undo: "An undo",
  restore: "Putting a deal back",
  end: "The end of a session",
  "end-all": "Ending for everyone",
};

/** @param {Evening} table */
export function drawMending(table) {
  const { toMend, seats } = table;
  const names = seats.map(({ id, name }) => [id, name]);
  fill(part("mending"), [toMend, names], () => toMend.map((entry) => mender(table, entry)));
}

/**
 * @param {string} ariaLabel
 * @param {[unknown, string][]} options each a value and its text
 * @param {unknown} chosen
 */
function choice(ariaLabel, options, chosen) {
  const made = options.map(
    ([value, text]) => new Option(text, `${value}`, false, value === chosen),
  );
  return element("select", { className: "input", ariaLabel }, ...made);
}

/**
 * @param {Evening} table
 * @param {Entry & {cards?: number, won?: boolean}} entry
 */
function mender({ game, seats, snapshot, sync }, entry) {
  if (entry.game !== game.key) {
    const href = `/?${new URLSearchParams({ game: entry.game })}`;
    return element("a", { className: "button", href }, "Fix an unsent deal of another game");
  }
  const isDeal = entry.kind === "deal";
  const what = KINDS[entry.kind] + (isDeal ? ` of ${entry.cards}` : "");
  const when = `${new Date(entry.at).toDateString()}, ${clockTime(entry.at).slice(0, 5)}`;
  const why = entry.reason
    ? `was refused. ${entry.reason}`
    : "was logged while signed out. Whose is it?";
  const player = choice(
    "Player",
    seats.map(({ id, name }) => [id, name]),
    entry.player_id,
  );
  const count = choice(
    "Count",
    allCounts(game).map((each) => [each, `${each}`]),
    entry.cards,
  );
  const verdict = choice(
    "Won or lost",
    [
      [false, "Lost"],
      [true, "Won"],
    ],
    entry.won,
  );
  const seat = () => seats.find(({ id }) => id === player.value) ?? seats[0];
  const isOpen = () => needsVerdict(game, seat(), Number(count.value));
  const showVerdict = () => (verdict.hidden = !isOpen());
  player.onchange = count.onchange = showVerdict;
  showVerdict();
  const resend = async () => {
    const mended = {
      ...{ player_id: player.value, account_id: snapshot?.account_id, cards: Number(count.value) },
      won: isOpen() ? verdict.value === "true" : undefined,
    };
    await store.amend(entry, { ...(isDeal && mended), status: "new", reason: undefined });
    sync.run();
  };
  const ways = [
    button("button button-primary", resend, "Send again"),
    button("button button-danger", () => store.discard(entry), "Discard"),
  ];
  return element(
    "div",
    { className: "mender stack stack-tight" },
    element("p", { className: "field-error" }, `${what} (${when}) ${why}`),
    isDeal && element("div", { className: "pair" }, player, count),
    isDeal && verdict,
    element("div", { className: "pair" }, ...ways),
  );
}
