// The sheet: last deals, standings, the session and mending. On a wide screen it lies beside the pad.

import { button, element, fill, write } from "../lib/elements.js";
import { moneyElement } from "../lib/money-elements.js";
import { numeral } from "../lib/money.js";
import { part } from "./dom.js";
import { allCounts, hasMoney, needsVerdict } from "./money.js";
import { drawStandings } from "./results.js";
import { showsMoney } from "./score.js";
import * as store from "./store.js";
import { isPlaying } from "./turns.js";
import { clockTime, owner, plural } from "./words.js";

const LAST_DEALS = 6;
const wide = matchMedia("(min-width: 52rem) and (min-height: 30rem)");

export function bindSheet() {
  const sheet = part("sheet");
  const place = () => {
    sheet.close();
    sheet.open = wide.matches;
  };
  wide.addEventListener("change", place);
  place();
  part("more").onclick = () => sheet.open || sheet.showModal();
  part("flag").onclick = () => (part("lapsed").hidden ? part("more").click() : location.assign("/account"));
  part("close").onclick = closeSheet;
  sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
}

export const closeSheet = () => wide.matches || part("sheet").close();

export function drawSheet(table) {
  const { seat, seats, game, snapshot, unsent, toMend } = table;
  const { session } = seat;
  const recent = table.recent.slice(0, LAST_DEALS);
  const isShared = seats.length > 1;
  write(part("sheet-title"), isShared && !table.byTurns ? `${owner(game, seat.name)} last deals` : "Last deals");
  say("whose", isShared && `${owner(game, seat.name)} session`);
  part("deals-table").hidden = !recent.length;
  part("no-deals").hidden = recent.length > 0;
  const forMoney = seats.some(showsMoney);
  fill(part("deals"), [recent, table.byTurns, forMoney], () => recent.map((each) => dealRow(each, table.byTurns, forMoney, snapshot?.tz)));
  part("net").hidden = part("bankroll").hidden = !forMoney;
  drawStandings(table, forMoney);
  fill(part("mending"), [toMend, seats.map(({ id, name }) => [id, name])], () => toMend.map((entry) => mender(table, entry)));

  part("lapsed").hidden = !table.sync.isLapsed;
  say("unsent", !table.sync.isLapsed && unsent.here && `${plural(unsent.here, "deals")} on this device only, to be sent when the server answers.`);
  say("elsewhere", unsent.elsewhere && `${plural(unsent.elsewhere, "deals")} waiting for another account. Sign in to it to send them.`);
  part("session").hidden = !session.id;
  part("session").href = `/sessions/${session.id}`;
  part("end").hidden = session.lastAt === null;
  part("end-all").hidden = table.sittings.some(({ isHost }) => isHost === false) || seats.filter(isPlaying).length < 2 && !table.sittings.some(({ members }) => members.length > 1);
  part("new-session").search = new URLSearchParams({ game: game.key, ...(seat.id && { player_id: seat.id }) });
  part("guest").hidden = !snapshot?.is_guest;
  part("stranger").hidden = Boolean(snapshot) || table.sync.isLapsed;
}

function say(name, text) {
  part(name).hidden = !text;
  write(part(name), text || "");
}

const cell = (...children) => element("td", { className: "number" }, ...children);
const badge = (text) => element("span", { className: "badge" }, text);

/** The server's times have the account's offset. Those that it has not dated yet are in UTC. */
const timeOfDeal = (at, timeZone) => (at.endsWith("Z") ? new Date(at).toLocaleTimeString("en-GB", { timeZone }) : at.slice(11)).slice(0, 5);

function dealRow({ seat: { name, session, stakes }, deal, back }, isNamed, forMoney, zone) {
  const number = session.count - back;
  const whose = isNamed ? ` of ${name}` : "";
  const ariaLabel = `Edit deal ${number}${whose}`;
  const edit = element("a", { className: "button button-quiet", href: `/deals/${deal.id}?back=table`, ariaLabel }, "Edit");
  const label = element("span", { className: isNamed ? "typed" : "figure" }, `${isNamed ? name : number} `);
  const heading = element("span", {}, label, element("span", { className: "muted small" }, timeOfDeal(deal.at, zone)));
  const review = () => element("a", { className: "table-link table-review", href: `/deals/${deal.id}/review` }, heading, " ", element("strong", { className: "small" }, "Review"));
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, deal.coached ? review() : heading),
    cell(deal.won && badge("Win"), ` ${numeral(deal.cards)}`),
    forMoney && cell(hasMoney(stakes) && moneyElement(deal.netCents)),
    cell(deal.unsent ? badge("Unsent") : edit),
  );
}

function choice(label, options, chosen) {
  const select = element("select", { className: "input", ariaLabel: label }, ...options.map(([value, text]) => new Option(text, value)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

function mender(table, entry) {
  const { game, seats, snapshot } = table;
  if (entry.game !== game.key) {
    return element("a", { className: "button", href: `/?${new URLSearchParams({ game: entry.game })}` }, "Fix an unsent deal of another game");
  }
  const isDeal = entry.kind === "deal";
  const what = { deal: `A deal of ${entry.cards}`, undo: "An undo", restore: "Putting a deal back", end: "The end of a session", "end-all": "Ending for everyone" }[entry.kind];
  const when = `${new Date(entry.at).toDateString()}, ${clockTime(entry.at).slice(0, 5)}`;
  const why = entry.reason ? `was refused. ${entry.reason}` : "was logged while signed out. Whose is it?";
  const player = choice("Player", seats.map(({ id, name }) => [id, name]), entry.player_id);
  const count = choice("Count", allCounts(game).map((each) => [each, String(each)]), entry.cards);
  const verdict = choice("Won or lost", [[false, "Lost"], [true, "Won"]], entry.won);
  const isOpen = () => needsVerdict(game, seats.find(({ id }) => id === player.value), Number(count.value));
  player.onchange = count.onchange = () => (verdict.hidden = !isOpen());
  count.onchange();
  const resend = async () => {
    const won = isOpen() ? verdict.value === "true" : undefined;
    const mended = isDeal && { player_id: player.value, account_id: snapshot.account_id, cards: Number(count.value), won };
    await store.amend(entry, { ...mended, status: "new", reason: undefined });
    table.sync.run();
  };
  return element(
    "div",
    { className: "mender stack stack-tight" },
    element("p", { className: "field-error" }, `${what} (${when}) ${why}`),
    isDeal && element("div", { className: "pair" }, player, count),
    isDeal && verdict,
    element("div", { className: "pair" }, button("button button-primary", resend, "Send again"), button("button button-danger", () => store.discard(entry), "Discard")),
  );
}
