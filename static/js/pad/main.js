// Ties the pad's buttons and keys to the table.

import { formatMoney, numeral } from "../lib/money.js";
import { postForm } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { setClock } from "../lib/clock.js";
import { useDevice } from "./device.js";
import { part, singleTap } from "./dom.js";
import { Keys } from "./keys.js";
import { hasMoney, needsVerdict, netCents } from "./money.js";
import { PassCounts } from "./pass-counts.js";
import { Passes } from "./passes.js";
import { standing } from "./score.js";
import { drawScreen } from "./screen.js";
import { followPage, sit } from "./seating.js";
import { bindSheet, closeSheet, drawSheet } from "./sheet.js";
import * as store from "./store.js";
import { Table } from "./table.js";
import { isPlaying } from "./turns.js";
import { welcomeNewcomer } from "./welcome.js";
import { plural } from "./words.js";

const IDLE_REFRESH_MS = 60000;

let table, keys, passes, counts, game;
let news = { text: "" };
/** What Undo took back since the last deal was logged, latest last. */
let undone = [];
/** The id of the deal whose count the keys would now change. */
let correctingId = null;
/** The deal as it was before a correction, while that is the last thing done. */
let beforeChange = null;
/** pad/company.js, which someone who plays alone never loads. */
let company, loadingCompany;

const correcting = () => table.recent.find(({ deal }) => deal.id === correctingId);
const isOneTap = () => Boolean(recall("pad.oneTap"));
const isWithFriends = () => table.sittings.some(({ version }) => version) || recall("pad.shared");
const hasCompany = () => table.seats.length > 1 || isWithFriends() || recall("pad.standings");

function correct(id) {
  correctingId = id === correctingId ? null : id;
  keys.clear();
}

function loadCompany() {
  loadingCompany ??= import("./company.js").then((loaded) => {
    company = loaded;
    company.bindCompany(table, endForEveryone);
    draw();
  }, () => (loadingCompany = null));
}

function draw() {
  if (correctingId && !correcting()) return correct(null); // it has left the list
  if (news.untilOnline && table.sync.reachable) news = { text: "" };
  // Another phone may have changed the stakes, so the amount follows what was booked.
  const booked = table.seats.flatMap(({ session }) => session.deals).find(({ id }) => id === news.logged?.id);
  if (booked) news.text = news.logged.priced(booked.netCents);
  if (!table.recent.some(({ deal }) => deal.id === beforeChange?.deal.id)) beforeChange = null;
  undone = undone.filter(({ seat }) => !seat.id || table.seats.some(({ id }) => id === seat.id));
  keys.show(correcting()?.seat ?? table.seat);
  passes.show(table.seat);
  drawScreen(table, { keys, news: news.text, correcting: correcting(), canPutBack: undone.length > 0, undoesAChange: beforeChange !== null, isOneTap: isOneTap(), correct });
  drawSheet(table, isOneTap());
  if (company) company.drawCompany(table);
  else if (hasCompany()) loadCompany();
  if (isWithFriends()) import("./rivals.js").then(({ drawRivals }) => drawRivals(table), () => {});
}

function announce(text, { untilOnline = false, logged } = {}) {
  news = { text, untilOnline, logged };
  draw();
}

/** A write that the device refused must not look as if it had been made. */
async function saving(write) {
  try {
    await write();
    return true;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    announce("Not saved: this device's storage is full or blocked");
    return false;
  }
}

const whose = (seat) => (table.seats.length > 1 ? ` for ${seat.name}` : "");

const described = ({ seat, deal }) => `${plural(deal.cards, game.unit)}${whose(seat)}`;

async function log() {
  const [{ count, won }, { seat }] = [keys, table];
  if (count === null) return keys.reject();
  if (!keys.isReady) return;
  if (correcting()) return saveCorrection(count, won);
  news = { text: "Saving…" };
  undone = [];
  beforeChange = null;
  keys.clear();
  const before = counts.of(seat);
  let id;
  const write = async () => {
    id = await table.log(seat, count, won);
    for (const each of table.seats) counts.resume(each);
    counts.logged(table.latest(seat), id, before);
  };
  if (await saving(write)) {
    const what = `Logged ${plural(count, game.unit)}${won === undefined ? "" : won ? ", won" : ", lost"}${whose(seat)}`;
    const priced = (cents) => (hasMoney(seat.stakes) || cents ? `${what}: ${formatMoney(cents)}` : what);
    announce(priced(netCents(game, seat.stakes, count)), { logged: { id, priced } });
  }
}

async function saveCorrection(count, won) {
  const line = correcting();
  correct(null);
  if (!(await saving(() => table.correct(line, count, won)))) return;
  beforeChange = line;
  announce(`Changed ${described(line)} to ${numeral(count)}`);
}

async function undoCorrection(line) {
  beforeChange = null;
  const { cards, won } = line.deal;
  const verdict = needsVerdict(game, line.seat, cards) ? won : undefined;
  if (await saving(() => table.correct(line, cards, verdict))) announce(`Changed it back to ${described(line)}`);
}

const logAtOnce = singleTap(log, () => keys.clear());

let isUndoing = false;

const undo = singleTap(async () => {
  const { last } = table;
  if (!last || isUndoing || correcting()) return;
  if (beforeChange) return undoCorrection(beforeChange);
  isUndoing = true;
  keys.clear();
  const before = counts.of(last.seat);
  const saved = await saving(() => table.undo(last));
  isUndoing = false;
  if (!saved) return;
  counts.undone(table.latest(last.seat), last.deal.id, before);
  undone.push({ ...last, displaced: before.taps });
  announce(`Took back ${described(last)}`);
});

const putBack = singleTap(async () => {
  const last = undone.pop();
  keys.clear();
  const before = counts.of(table.latest(last.seat));
  if (await saving(() => table.putBack(last))) {
    counts.logged(table.latest(last.seat), last.deal.id, before, last.displaced);
    announce(`Put back ${described(last)}`);
  } else undone.push(last);
});

async function end() {
  closeSheet();
  await table.flush(); // the summary's address is known once the session's first deal is sent
  const { seat } = table;
  if (!isPlaying(seat) || !(await saving(() => table.end(false)))) return;
  counts.set(table.latest(seat), []);
  undone = [];
  announce(`Ended at ${standing(game, seat).textContent} after ${plural(seat.session.count, "deals")}`);
  if (seat.session.id && (await table.flush())) location.assign(`/sessions/${seat.session.id}`);
}

async function endForEveryone() {
  if (!(await saving(() => table.end(true)))) return false;
  for (const seat of table.seats) counts.set(seat, []);
  undone = [];
  announce("Ended for everyone");
  return true;
}

async function namePlayers() {
  closeSheet();
  const loaded = await import("./players.js").catch(() => announce("Naming players needs the network"));
  loaded?.openPlayers(table);
}

/** The last page's notice lies under the total, clear of every key, until the next tap. */
function placeNotices() {
  const notices = document.querySelector(".pad-notices");
  if (!notices?.children.length) return;
  part("dismiss").hidden = false;
  notices.append(part("dismiss"));
  part("status").before(notices);
  const dismiss = ({ target }) => target.closest(".pad-notices form") || notices.remove();
  part("root").addEventListener("click", dismiss);
  document.addEventListener("keydown", (event) => event.defaultPrevented && dismiss(event));
}

function press(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.closest("input, select, textarea") || document.querySelector(":modal")) return;
  const onChosenKey = target.matches(".key[aria-pressed=true], .turn[aria-pressed=true]");
  if (/^\d$/.test(key) || key === "Backspace" || (key === "-" && game.low < 0)) keys.type(key);
  else if (key === "Enter" && (keys.typed || onChosenKey || target === document.body)) log();
  else if (key === "Escape") correct(null);
  else if (key.toLowerCase() === "p" && !event.repeat) passes.turn();
  else if (keys.isAsking && /^[wl]$/i.test(key)) keys.answer(key.toLowerCase() === "w");
  else if (key.toLowerCase() === "u" && !event.repeat) undo();
  else return;
  event.preventDefault();
}

/** Other pages read the server's books and its idea of who is seated, so those go first. */
async function leave(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.hash || event.ctrlKey || event.metaKey || event.shiftKey || !table.sync.reachable) return;
  // Another tab may have changed the cookie since this page was served, so the seat is always sent.
  const isShared = table.seats.length > 1;
  if (!isShared && !table.isSending) return;
  event.preventDefault();
  if ((await table.flush()) && isShared) await postForm("/seat", { player_id: table.seat.id, quietly: 1 }).catch(() => {});
  location.assign(link.href);
}

/** The page is the same for every game, since one copy of it is kept for use with no network. */
function nameGame() {
  if (game.is_default) return;
  part("dealt").textContent = game.name;
  part("coach").hidden = part("strategy").hidden = true;
  for (const link of document.querySelectorAll("[data-of-game]")) link.search = `game=${game.key}`;
  navigator.serviceWorker?.ready.then(({ active }) => active.postMessage({ keepGuidesOf: game.key }));
}

/** Replaces the plain form with the pad. It rejects, changing nothing, if there is no IndexedDB. */
export async function start(template, plain) {
  const setup = JSON.parse(template.dataset.setup);
  const query = new URLSearchParams(location.search);
  game = setup.games.find(({ key }) => key === (setup.game ?? query.get("game"))) ?? setup.games[0];
  // The offline shell has no snapshot. A page's own may be older than the queue's last answer.
  if ("snapshot" in setup) await store.accept(game.key, setup.snapshot, { ...(await store.read()), entries: [] });
  // A page brought back from the history may be hours old.
  const isFresh = performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
  if (setup.now && isFresh) setClock(setup.now, Date.now() - performance.now());
  table = new Table(game, draw);
  await table.load((seats) => followPage(seats, setup));
  if (query.has("player_id")) {
    // An address names a player once, so that a reload leaves the seat alone.
    if (isFresh && setup.player_id) sit(setup.player_id);
    query.delete("player_id");
    history.replaceState(null, "", String(query) ? `/?${query}` : "/");
  }

  if (hasCompany()) await import("./company.js").catch(() => {}); // so that nothing moves once it is shown
  plain.replaceWith(template.content);
  document.body.classList.add("has-pad");
  keys = new Keys(game, draw, () => isOneTap() && !correctingId && logAtOnce());
  counts = new PassCounts(game);
  passes = new Passes(game, counts);
  bindSheet(table);
  useDevice();
  nameGame();
  part("log").onclick = log;
  part("undo").onclick = undo;
  part("put-back").onclick = putBack;
  part("end").onclick = end;
  part("cancel").onclick = () => correct(null);
  part("open-players").onclick = namePlayers;
  part("one-tap").onchange = ({ target }) => {
    remember("pad.oneTap", target.checked);
    keys.clear();
  };
  welcomeNewcomer(table.entries.length > 0 || query.has("offline") || Boolean(document.querySelector(".pad-notices > *")));
  document.addEventListener("keydown", press);
  document.addEventListener("click", leave);
  placeNotices();
  if (query.has("offline")) {
    table.sync.reachable = false;
    announce("That page needs the network. This one does not", { untilOnline: true });
    history.replaceState(null, "", game.is_default ? "/" : `/?game=${game.key}`);
  } else draw();

  const reload = () => table.load().then(draw);
  const wake = () => document.hidden || Promise.all([reload(), table.sync.run()]);
  store.onChange(reload);
  addEventListener("storage", draw);
  for (const type of ["online", "offline"]) addEventListener(type, () => table.sync.run());
  document.addEventListener("visibilitychange", wake);
  setInterval(wake, IDLE_REFRESH_MS);
  table.sync.run();
}
