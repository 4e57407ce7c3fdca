// Draws the pad: the players, the total, and what the chosen count would do to it.

import { button, element, fill, money, part, write } from "./dom.js";
import { formatMoney, hasMoney, isWin, netCents } from "./money.js";
import { limitReached, plural, targets, unusualTerms } from "./words.js";

export const standing = ({ stakes, session }) =>
  hasMoney(stakes) || session.netCents ? money(session.netCents) : element("span", {}, plural(session.wins, "wins"));

export function drawScreen(table, keys, news, canPutBack) {
  const { seat, game } = table;
  const isNew = !table.snapshot && !seat.session.count;
  part("root").classList.toggle("pad-new", isNew);
  drawSeats(table);
  drawTotal(seat, isNew);
  drawChoice(table, keys, news.text);
  write(part("terms"), unusualTerms(game, seat));
  const limit = limitNews(table);
  write(part("targets"), limit || targets(game, seat));
  part("targets").classList.toggle("pad-limit", Boolean(limit));
  part("root").dataset.sending = table.isSending;
  part("undo").disabled = !table.last;
  part("put-back").hidden = !canPutBack;
  drawFlag(table);
}

/** By turns the seat has moved on from whoever just reached a limit, so theirs comes first. */
function limitNews({ last, seat, seats }) {
  const reacher = [last?.seat, seat].find((each) => each && limitReached(each.session));
  return reacher ? `${limitReached(reacher.session)}${seats.length > 1 ? ` by ${reacher.name}` : ""}` : "";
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
    const score = standing(seat);
    fill(chip, [seat.name, score.textContent], () => [element("span", { className: "one-line" }, seat.name), " ", score]);
  });
}

function drawTotal(seat, isNew) {
  const { session } = seat;
  const score = standing(seat);
  const { length } = score.textContent;
  const size = length > 12 ? "total-longest" : length > 9 ? "total-longer" : length > 6 ? "total-long" : "";
  part("total").className = `total ${size}`;
  fill(part("total"), score.textContent, () => [score]);
  write(part("title"), session.name || (session.lastAt === null ? "A fresh session" : "This session"));
  write(part("count"), session.count ? `· ${plural(session.count, "deals")}` : "");
  if (!isNew) document.title = `${score.textContent} this session · Fifty-Two`;
}

function drawChoice({ game, seat, seats }, keys, news) {
  const { count } = keys;
  const chosen = count !== null;
  const priced = chosen && hasMoney(seat.stakes);
  const net = chosen ? netCents(game, seat.stakes, count) : 0;
  const total = seat.session.netCents;
  part("log").disabled = !chosen;
  write(part("log-label"), !chosen ? "Log deal" : isWin(game, count) ? "Log a win" : `Log ${plural(count, game.unit)}`);
  write(part("log-worth"), [priced && formatMoney(net), chosen && seats.length > 1 && `for ${seat.name}`].filter(Boolean).join(" "));

  let line = news || (keys.byTops ? "Tap the top card of each foundation" : `Tap how many ${game.unit} you ended with`);
  if (priced) line = `${plural(count, game.unit)}: ${formatMoney(total)} → ${formatMoney(total + net)}`;
  else if (chosen) line = plural(count, game.unit);
  else if (keys.typed) line = `${keys.typed} is not a count from ${game.low} to ${game.high}`;
  else if (keys.partial !== null) line = `${plural(keys.partial, game.unit)} so far. And the next pile?`;
  write(part("status"), line);
  part("status").classList.toggle("pad-preview", chosen);
}

function drawFlag({ toMend, unsent, sync }) {
  const waiting = unsent.here ? `${unsent.here} unsent` : unsent.elsewhere ? `${unsent.elsewhere} waiting` : "";
  const text = toMend.length ? `${toMend.length} to mend` : waiting || (sync.reachable ? "" : "Offline");
  write(part("flag"), text);
  part("flag").hidden = !text;
  part("flag").classList.toggle("pad-flag-urgent", toMend.length > 0);
}
