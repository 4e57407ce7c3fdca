// Draws the pad: the players, the total, and what the chosen count would do to it.

import { button, element, fill, write } from "../lib/elements.js";
import { formatMoney, numeral } from "../lib/money.js";
import { drawBankroll } from "./bankroll.js";
import { part } from "./dom.js";
import { hasMoney, isWin, netCents } from "./money.js";
import { inStandings } from "./results.js";
import { drawCard, parLine, showsMoney, standing } from "./score.js";
import { limitReached, plural, targets, unusualTerms } from "./words.js";

export function drawScreen(table, keys, news, canPutBack) {
  const { seat, game } = table;
  const isNew = !table.snapshot && !seat.session.count;
  part("root").classList.toggle("pad-new", isNew);
  drawSeats(table);
  part("root").classList.toggle("pad-scored", !showsMoney(seat));
  drawTotal(game, seat, isNew);
  drawBankroll(table, showsMoney(seat) && !isNew);
  if (game.round) drawCard(game, seat.session);
  drawChoice(table, keys, news.text);
  const remarks = [unusualTerms(game, seat), inStandings(game, seat)].filter(Boolean);
  write(part("terms"), remarks.join("\n"));
  part("terms").classList.toggle("is-double", remarks.length > 1);
  const limit = table.sync.isLapsed ? "Signed out. Sign in to go on" : limitNews(table);
  write(part("targets"), limit || (game.round ? parLine(game, seat.session) : targets(game, seat)));
  part("targets").classList.toggle("pad-limit", Boolean(limit));
  part("root").dataset.sending = table.isSending;
  part("undo").disabled = !table.last;
  part("put-back").hidden = !canPutBack;
  drawFlag(table);
}

/** By turns the seat has moved on from whoever just reached a limit, so theirs comes first. */
function limitNews({ last, seat, seats }) {
  const reacher = [last?.seat, seat].find((each) => each && limitReached(each.session));
  return reacher ? limitReached(reacher.session) + (seats.length > 1 ? ` by ${reacher.name}` : "") : "";
}

function drawSeats(table) {
  const row = part("seats");
  const ids = table.seats.map(({ id }) => id);
  fill(row, ids, () => ids.map((id) => button("seat", () => table.sit({ id }))));
  table.seats.forEach((seat, place) => {
    const chip = row.children[place];
    const pressed = String(seat === table.seat);
    if (pressed === "true" && chip.ariaPressed !== pressed) row.scrollLeft = chip.offsetLeft - row.offsetLeft - 44;
    chip.ariaPressed = pressed;
    const score = standing(table.game, seat);
    fill(chip, [seat.name, score.textContent], () => [element("span", { className: "one-line" }, seat.name), " ", score]);
  });
}

function drawTotal(game, seat, isNew) {
  const { session } = seat;
  const score = standing(game, seat);
  const { length } = score.textContent;
  const size = length > 12 ? "total-longest" : length > 9 ? "total-longer" : length > 6 ? "total-long" : "";
  part("total").className = `total ${size}`;
  fill(part("total"), score.textContent, () => [score]);
  write(part("title"), session.name || (session.lastAt === null ? "A fresh session" : "This session"));
  write(part("count"), session.count ? `· ${plural(session.count, "deals")}` : "");
  const where = game.is_default ? "this session" : `at ${game.name}`;
  if (!isNew) document.title = `${score.textContent} ${where} · Fifty-Two`;
}

function drawChoice({ game, seat, seats }, keys, news) {
  const { count } = keys;
  const chosen = count !== null;
  const priced = chosen && hasMoney(seat.stakes);
  const net = chosen ? netCents(game, seat.stakes, count) : 0;
  const total = seat.session.netCents;
  part("log").disabled = !keys.isReady;
  write(part("log-label"), logLabel(game, keys));
  write(part("log-worth"), [priced && formatMoney(net), chosen && seats.length > 1 && `for ${seat.name}`].filter(Boolean).join(" "));

  let line = news || prompt(game, keys);
  if (priced) line = `${plural(count, game.unit)}: ${formatMoney(total)} → ${formatMoney(total + net)}`;
  else if (keys.isAsking) line = `${plural(count, game.unit)}: ${keys.isReady ? (keys.won ? "won" : "lost") : "won or lost?"}`;
  else if (chosen) line = plural(count, game.unit);
  else if (keys.typed) line = `${keys.typed} is not a count from ${numeral(game.low)} to ${game.high}`;
  else if (keys.partial !== null) line = `${plural(keys.partial, game.unit)} so far. And the next pile?`;
  write(part("status"), line);
  part("status").classList.toggle("pad-preview", chosen);
}

function prompt(game, keys) {
  if (keys.byTops) return "Tap the top card of each foundation";
  if (game.is_default) return `Tap how many ${game.unit} you ended with`;
  return keys.hasKeypad ? `${game.label}, ${numeral(game.low)} to ${game.high}` : game.label;
}

function logLabel(game, { count, won, isReady }) {
  if (!isReady) return "Log deal";
  if (won === false) return "Log a loss";
  return isWin(game, count) && game.wins.length === 1 ? "Log a win" : `Log ${plural(count, game.unit)}`;
}

function drawFlag({ toMend, unsent, sync }) {
  const waiting = unsent.here ? `${unsent.here} unsent` : unsent.elsewhere ? `${unsent.elsewhere} waiting` : "";
  const text = sync.isLapsed ? "Sign in" : toMend.length ? `${toMend.length} to fix` : waiting || (sync.reachable ? "" : "Offline");
  write(part("flag"), text);
  part("flag").hidden = !text;
  part("flag").classList.toggle("pad-flag-urgent", sync.isLapsed || toMend.length > 0);
}
