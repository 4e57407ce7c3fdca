// Ties the pad's buttons and keys to the table.

import { postForm } from "../api.js";
import { useDevice } from "./device.js";
import { part } from "./dom.js";
import { Keys } from "./keys.js";
import { recall, remember } from "./memory.js";
import { formatMoney, hasMoney, netCents } from "./money.js";
import { Passes } from "./passes.js";
import { bindPlayers } from "./players.js";
import { drawScreen } from "./screen.js";
import { bindSheet, closeSheet, drawSheet } from "./sheet.js";
import * as store from "./store.js";
import { Table } from "./table.js";
import { plural } from "./words.js";

const PUT_BACK_MS = 6000;
const DOUBLE_TAP_MS = 400;
const IDLE_REFRESH_MS = 60000;

let table, keys, passes, game;
let news = { text: "" };

function draw() {
  keys.show(table.seat.stakes);
  passes.show(table.seat);
  drawScreen(table, keys, news);
  drawSheet(table);
}

function announce(text, undone) {
  const current = (news = { text, undone, at: performance.now() });
  if (undone) setTimeout(() => news === current && announce(text), PUT_BACK_MS);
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

async function log() {
  const [{ count }, { seat }] = [keys, table];
  if (count === null) return;
  news = { text: "Saving…" };
  keys.clear();
  passes.reset();
  const worth = hasMoney(seat.stakes) ? `: ${formatMoney(netCents(game, seat.stakes, count))}` : "";
  if (await saving(() => table.log(seat, count))) announce(`Logged ${plural(count, game.unit)}${whose(seat)}${worth}`);
}

let isUndoing = false;

async function undo() {
  const { undone, at } = news;
  const last = undone ?? table.last;
  if (!last || isUndoing || (undone && performance.now() - at < DOUBLE_TAP_MS)) return;
  isUndoing = true;
  keys.clear();
  const saved = await saving(() => (undone ? table.putBack(last) : table.undo(last)));
  isUndoing = false;
  const what = `${plural(last.deal.cards, game.unit)}${whose(last.seat)}`;
  if (saved) announce(`${undone ? "Put" : "Took"} back ${what}`, undone ? undefined : last);
}

async function end(everyone) {
  closeSheet();
  await table.flush(); // the summary's address is known once the session's first deal is sent
  const { session } = table.seat;
  const seats = (everyone ? table.seats : [table.seat]).filter((seat) => seat.session.lastAt !== null);
  if (!(await saving(() => Promise.all(seats.map((seat) => table.end(seat)))))) return;
  passes.reset();
  announce(`Ended at ${formatMoney(session.netCents)} after ${plural(session.count, "deals")}`);
  if (session.id && (await table.flush())) location.assign(`/sessions/${session.id}`);
}

function press(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.closest("input, select, textarea") || document.querySelector(":modal")) return;
  const onChosenKey = target.matches(".key[aria-pressed=true]");
  if (/^\d$/.test(key) || key === "Backspace" || (key === "-" && game.low < 0)) keys.type(key);
  else if (key === "Enter" && (keys.typed || onChosenKey || target === document.body)) log();
  else if (key === "Escape") keys.clear();
  else if (key === "p" && !event.repeat) passes.turn();
  else if (key === "u" && !event.repeat) undo();
  else return;
  event.preventDefault();
}

/** Other pages read the server's books and its idea of who is seated, so those go first. */
async function leave(event, setup) {
  const link = event.target.closest("a[href]");
  if (!link || link.hash || event.ctrlKey || event.metaKey || event.shiftKey || !table.sync.reachable) return;
  const { id } = table.seat;
  const moved = table.seats.length > 1 && id !== setup.player_id;
  if (!moved && !table.isSending) return;
  event.preventDefault();
  if ((await table.flush()) && moved) await postForm("/seat", { player_id: id, quietly: 1 }).catch(() => {});
  location.assign(link.href);
}

/** Replaces the plain form with the pad. It rejects, changing nothing, if there is no IndexedDB. */
export async function start(template, plain) {
  const setup = JSON.parse(template.dataset.setup);
  const query = new URLSearchParams(location.search);
  game = setup.games.find(({ key }) => key === (setup.game ?? query.get("game"))) ?? setup.games[0];
  // The offline shell has no snapshot. A page's own may be older than the queue's last answer.
  if ("snapshot" in setup) await store.accept(game.key, setup.snapshot, { ...(await store.read()), entries: [] });
  if (setup.player_id && setup.player_id !== recall("served")) remember("seat", setup.player_id);
  if (setup.player_id) remember("served", setup.player_id);
  table = new Table(game, draw);
  await table.load();

  plain.replaceWith(template.content);
  document.body.classList.add("has-pad");
  keys = new Keys(game, draw);
  passes = new Passes(game);
  bindSheet();
  bindPlayers(table);
  useDevice();
  part("unit").textContent = game.unit;
  part("log").onclick = log;
  part("undo").onclick = undo;
  part("end").onclick = () => end(false);
  part("end-all").onclick = () => end(true);
  document.addEventListener("keydown", press);
  document.addEventListener("click", (event) => leave(event, setup));
  part("root").addEventListener("click", () => document.querySelector(".pad-notices")?.remove());
  announce(query.has("offline") ? "That page needs the network. This one does not" : "");
  if (query.has("offline")) history.replaceState(null, "", "/");

  const reload = () => table.load().then(draw);
  const wake = () => document.hidden || Promise.all([reload(), table.sync.run()]);
  store.onChange(reload);
  addEventListener("storage", draw);
  for (const type of ["online", "offline"]) addEventListener(type, () => table.sync.run());
  document.addEventListener("visibilitychange", wake);
  setInterval(wake, IDLE_REFRESH_MS);
  table.sync.run();
}
