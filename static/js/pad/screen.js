// @ts-check
// Draws the pad: the total, the session's deals, and what the chosen count would do.

import { button, element, fill, write } from "../lib/elements.js";
import { formatMoney, numeral } from "../lib/money.js";
import { moneyElement } from "../lib/money-elements.js";
import { control, link, part } from "./dom.js";
import { hasMoney, isWin, netCents } from "./money.js";
import { drawCard, parLine, showsMoney, standing } from "./score.js";
import { limitReached, plural, targets, termsText } from "./words.js";

/** @import { Keys } from "./keys.js" */
/** @import { Evening, Game, Line, Seat } from "./shapes.js" */
/**
 * What the player is in the middle of.
 * @typedef {object} Doing
 * @property {Keys} keys
 * @property {string} news of the last thing done
 * @property {Line | undefined} correcting
 * @property {boolean} canPutBack
 * @property {boolean} undoesAChange the last thing done was a correction
 * @property {boolean} isOneTap
 * @property {(dealId: string) => void} correct
 */

const keepingNewest = new ResizeObserver(([{ target }]) => target.scrollTo(target.scrollWidth, 0));

/**
 * @param {Evening} table
 * @param {Doing} doing
 */
export function drawScreen(table, doing) {
  const { seat, game } = table;
  const isNew = !table.snapshot && !seat.session.count;
  part("root").classList.toggle("pad-new", isNew);
  part("root").classList.toggle("pad-scored", !showsMoney(seat));
  part("root").dataset.sending = String(table.isSending);
  drawTotal(game, seat, isNew);
  if (game.round) drawCard(game, seat.session);
  drawDeals(table, doing);
  drawTerms(table, doing.correcting);
  drawBar(table, doing);
  write(part("status"), statusOf(table, doing));
  part("status").classList.toggle("pad-preview", doing.keys.count !== null);
  const limit = table.sync.isLapsed ? "Signed out. Sign in to go on" : limitNews(table);
  write(part("targets"), limit || (game.round ? parLine(game, seat.session) : targets(game, seat)));
  part("targets").classList.toggle("pad-limit", Boolean(limit));
  drawFlag(table);
}

/**
 * By turns the seat has moved on from whoever just reached a limit, so theirs comes first.
 * @param {Evening} table
 */
function limitNews({ last, seat, seats }) {
  const reacher = [last?.seat, seat].find((each) => each && limitReached(each.session));
  if (!reacher) return "";
  return limitReached(reacher.session) + (seats.length > 1 ? ` by ${reacher.name}` : "");
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {boolean} isNew
 */
function drawTotal(game, seat, isNew) {
  const { name, count, lastAt } = seat.session;
  const score = standing(game, seat);
  const text = score.textContent ?? "";
  const size = ["longest", "longer", "long"].find((_, at) => text.length > 12 - 3 * at);
  part("total").className = size ? `total total-${size}` : "total";
  fill(part("total"), text, () => [score]);
  const title = [
    !game.is_default && game.name,
    name || (lastAt === null ? "A fresh session" : "This session"),
    count && plural(count, "deals"),
  ];
  write(part("title"), title.filter(Boolean).join(" · "));
  const bankroll = part("own-bankroll");
  bankroll.hidden = !showsMoney(seat);
  fill(bankroll, seat.bankrollCents, () => ["Bankroll ", moneyElement(seat.bankrollCents)]);
  const where = game.is_default ? "this session" : `at ${game.name}`;
  if (!isNew) document.title = `${text} ${where} · Fifty-Two`;
}

/**
 * Oldest first, as on paper, with the newest in view.
 * @param {Evening} table
 * @param {Doing} doing
 */
function drawDeals({ recent, byTurns, seat: { session } }, { correcting, correct }) {
  const list = part("deals");
  const isCut = session.count > session.deals.length;
  list.classList.toggle("is-named", byTurns);
  const shown = recent.map(({ seat, deal }) => [byTurns && seat.name, seat.session.count, deal]);
  fill(list, [shown, isCut], () => {
    // Observing anew reports at once, and again if the list is given more rows or fewer.
    keepingNewest.disconnect();
    keepingNewest.observe(list);
    const earlier = element("a", { className: "deal", href: `/sessions/${session.id}` }, "Earlier");
    const lines = recent.map((line) => dealButton(line, byTurns, correct)).reverse();
    return isCut ? [earlier, ...lines] : lines;
  });
  for (const each of list.querySelectorAll("button")) {
    each.ariaPressed = String(each.value === correcting?.deal.id);
  }
}

/**
 * @param {Line} line
 * @param {boolean} isNamed
 * @param {Doing["correct"]} correct
 */
function dealButton({ seat, deal, back }, isNamed, correct) {
  const money = showsMoney(seat) && moneyElement(deal.netCents);
  const whose = isNamed ? ` of ${seat.name}` : "";
  const made = button(
    "deal",
    () => correct(deal.id),
    isNamed && element("span", { className: "one-line" }, seat.name),
    element("strong", { className: "figure" }, numeral(deal.cards)),
    money || (deal.won && "Won"),
  );
  made.value = deal.id;
  made.ariaLabel = `Correct deal ${seat.session.count - back}${whose}: ${numeral(deal.cards)}`;
  made.classList.toggle("is-unsent", deal.unsent);
  return made;
}

/**
 * @param {Evening} table
 * @param {Line} [correcting] whose own page is offered in their place
 */
function drawTerms({ game, seat }, correcting) {
  write(part("terms"), termsText(game, seat));
  link("change-terms").search = `game=${game.key}${seat.id ? `&player_id=${seat.id}` : ""}`;
  link("edit-deal").href = `/deals/${correcting?.deal.id}?back=table`;
  part("edit-deal").hidden = !correcting || correcting.deal.unsent;
  part("change-terms").hidden = !part("edit-deal").hidden;
}

/**
 * @param {Evening} table
 * @param {Doing} doing
 */
function drawBar(table, { keys, correcting, canPutBack, undoesAChange, isOneTap }) {
  const { game, last, seats } = table;
  const seat = correcting?.seat ?? table.seat;
  const { count, won, isReady } = keys;
  let label = `${correcting ? "Make it" : "Log"} ${plural(count ?? 0, game.unit)}`;
  if (!isReady) label = correcting ? "Correct deal" : "Log deal";
  else if (won === false) label = correcting ? "Make it a loss" : "Log a loss";
  else if (isWin(game, count) && game.wins.length === 1) {
    label = correcting ? "Make it a win" : "Log a win";
  }
  write(part("log-label"), label);
  const worth = [
    hasMoney(seat.stakes) && formatMoney(netCents(game, seat.stakes, count ?? 0)),
    seats.length > 1 && `for ${seat.name}`,
  ];
  write(part("log-worth"), count === null ? "" : worth.filter(Boolean).join(" "));
  control("log").disabled = !isReady;

  // Undo says what it would take back, since no Log was pressed for it.
  const needsNoLog = isOneTap && count === null && !(keys.byTops || keys.hasKeypad || correcting);
  part("log").hidden = needsNoLog;
  part("undo").classList.toggle("is-large", needsNoLog);
  const whose = seats.length > 1 ? ` for ${last?.seat.name}` : "";
  const undone = needsNoLog && last ? ` ${plural(last.deal.cards, game.unit)}${whose}` : "";
  write(part("undo-label"), `Undo${undone && undoesAChange ? " the change" : undone}`);
  Object.assign(control("undo"), { disabled: !last, hidden: Boolean(correcting) });
  part("cancel").hidden = !correcting;
  part("put-back").hidden = !canPutBack;
}

/**
 * @param {Evening} table
 * @param {Doing} doing
 */
function statusOf({ game, seat }, { keys, news, correcting }) {
  const { count, typed, partial } = keys;
  if (count !== null) {
    const { stakes, session } = correcting?.seat ?? seat;
    const counted = plural(count, game.unit);
    if (hasMoney(stakes)) {
      const change = netCents(game, stakes, count) - (correcting?.deal.netCents ?? 0);
      const [before, after] = [0, change].map((cents) => formatMoney(session.netCents + cents));
      return `${counted}: ${before} → ${after}`;
    }
    if (!keys.isAsking) return counted;
    return `${counted}: ${keys.isReady ? (keys.won ? "won" : "lost") : "won or lost?"}`;
  }
  const range = `${numeral(game.low)} to ${game.high}`;
  if (typed) return `${typed} is not a count from ${range}`;
  if (partial !== null) return `${plural(partial, game.unit)} so far. And the next pile?`;
  if (correcting) return `What should that ${numeral(correcting.deal.cards)} be?`;
  if (news) return news;
  if (keys.byTops) return "Tap the top card of each foundation";
  if (game.is_default) return `Tap how many ${game.unit} you ended with`;
  return keys.hasKeypad ? `${game.label}, ${range}` : game.label;
}

/** @param {Evening} table */
function drawFlag({ toMend, unsent, sync }) {
  const text = [
    sync.isLapsed && "Sign in",
    toMend.length && `${toMend.length} to fix`,
    unsent.here && `${unsent.here} unsent`,
    unsent.elsewhere && `${unsent.elsewhere} waiting`,
    !sync.reachable && "Offline",
  ].find(Boolean);
  write(part("flag"), text || "");
  part("flag").hidden = !text;
  part("flag").classList.toggle("pad-flag-urgent", sync.isLapsed || toMend.length > 0);
}
