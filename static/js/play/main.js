// The play page: joins the board, the input and the server, and runs the buttons.

import { byId } from "../lib/elements.js";
import { csrfToken } from "../lib/requests.js";
import { isBehind } from "../lib/unsent.js";
import { Board } from "./board.js";
import { loadDeck } from "./deck.js";
import { Hints } from "./hints.js";
import { Keyboard } from "./keyboard.js";
import { applyLook, bindPreferences } from "./look.js";
import { haveTermsChanged, ownDealer } from "./own-table.js";
import { watchPar } from "./par.js";
import { listenToPointer, repeats } from "./pointer.js";
import { watchRound } from "./round.js";
import { Screen, canSendUp } from "./screen.js";
import { setSound } from "./sounds.js";
import { sayIfItCounts } from "./standings.js";
import { Starter } from "./starting.js";
import { Table } from "./table.js";
import { Timer } from "./timer.js";

await loadDeck();

const setup = JSON.parse(byId("board").dataset.setup);
const board = new Board(byId("board"), setup.layout);
const screen = new Screen(board, setup);
const own = setup.books && ownDealer(setup, screen, showNews);
const game = new Table(setup, screen, own);
const dealer = new Starter(setup, game, own, screen);
const hints = !setup.is_forced ? new Hints(board, game, screen) : null;
const showPar = watchPar(screen, setup);
const showRound = setup.round && watchRound(setup.round);
const timer = new Timer();
game.seconds = () => timer.seconds;

const deal = () => dealer.deal(byId("rules").value);
const wantsSweep = () => !byId("ending-offer").hidden && byId("ending-sweep").checked;

/** Most answers only confirm what is shown, and redrawing for those would disturb a drag. */
async function showNews() {
  await game.settled();
  if (!game.state) return dealer.resumeOwn();
  if (!game.state.is_here) return game.refresh();
  if (own.hasNews(game.state)) game.refresh();
}

/** The player may have joined friends or changed their stakes elsewhere. */
async function checkTerms() {
  if (setup.deals_here) dealer.isOutdated = await haveTermsChanged(setup, byId("rules").value);
}

async function endAndDeal(sendUp) {
  const { id } = game.state;
  const hasEnded = await game.end({ sendUp });
  // A last sweep can turn out to win, and a win deserves to be seen.
  if (hasEnded && game.state.id === id && game.state.status !== "won") deal();
}

async function askToEnd() {
  checkTerms();
  await game.settled();
  if (!game.isPlaying) return byId("between").querySelector("[data-act=deal]").focus();
  const { state } = game;
  // At least, since a card that goes up may uncover another that can.
  const sweeping = setup.is_forced ? "Playing it out" : "Sending cards to the foundations";
  const swept = canSendUp(state) ? ` ${sweeping} makes it at least ${screen.worth(state.after_sweep)}.` : "";
  byId("ending-offer").hidden = !swept;
  byId("ending-sweep").checked = true;
  byId("ending-text").textContent = `It stands at ${screen.worth(state)}.${swept}`;
  if (!byId("ending").open) byId("ending").showModal();
}

async function askToRestart() {
  await game.settled();
  if (game.state && !game.state.can_restart) return screen.tell("This deal is over. Under More, you can practise its deck.");
  if (!game.isPlaying || game.state.moves_made === 0) game.restart();
  else if (!byId("restarting").open) byId("restarting").showModal();
}

/** /play shows only the seated player's open deal, so any other needs its own address to reload. */
function keepAddress({ id, practice, is_here }) {
  const path = (game.isPlaying || is_here) && setup.is_seated ? setup.address : `/play/${id}`;
  // A reload finds the device's own result by its id, with or without the server.
  const ended = is_here && !game.isPlaying ? id : null;
  const isAsItWas = location.pathname + location.search === path && (history.state?.ended ?? null) === ended;
  if (!practice && !isAsItWas) history.replaceState({ ended }, "", path);
}

async function share() {
  try {
    if (navigator.share) return await navigator.share({ url: location.href });
    await navigator.clipboard.writeText(location.href);
    screen.tell("The address of this deal is copied.");
  } catch (error) {
    if (error.name !== "AbortError") screen.tell("To share this deal, copy the page's address.");
  }
}

function showKeys() {
  byId("keys").open = true;
  byId("options").showModal();
}

const actions = {
  deal,
  share,
  ask: askToEnd,
  giveUp: () => game.end({ sendUp: true }),
  confirmNext: () => endAndDeal(wantsSweep()),
  confirmEnd: () => game.end({ sendUp: wantsSweep() }),
  undo: () => game.undo(),
  confirmUndo: () => game.undo(true),
  redo: () => game.redo(),
  outlook: () => hints.ask("outlook"),
  sweep: () => game.sendUp(),
  hint: () => hints.ask(),
  confirmHint: () => hints.accept(),
  follow: () => hints.follow(),
  dismissHint: () => hints.dismiss(),
  restart: askToRestart,
  confirmRestart: () => game.restart(),
  dismiss: () => screen.dismissStuck(),
  options: () => byId("options").showModal(),
};

// The second half of a double tap on a button must not land on whatever the first half brought up.
let lastPress = null;
for (const type of ["pointerdown", "click"]) {
  const swallowRepeat = (event) => {
    if (!repeats(lastPress, event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener(type, swallowRepeat, { capture: true });
}
// Two taps with a key between them are no double tap.
document.addEventListener("keydown", () => (lastPress = null), { capture: true });
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-act]");
  if (!button) return;
  if (event.detail > 0 && !("repeats" in button.dataset)) lastPress = event;
  actions[button.dataset.act]();
});

listenToPointer(board, game, screen);
const keyboard = new Keyboard(board, game, screen, {
  u: actions.undo,
  ...(byId("send-up") && { a: actions.sweep }),
  ...(byId("redo") && { y: actions.redo }),
  ...(setup.has_outlook && { o: actions.outlook }),
  n: askToEnd,
  ...(hints && { h: actions.hint }),
  m: () => game.state && screen.say(screen.standing(game.state)),
  "?": showKeys,
});
screen.onGuess = () => hints?.forget();
screen.onChange = (cause) => {
  if (cause === "deal" && game.isPlaying) keyboard.focus();
  if (!game.isPlaying) byId("ending").close();
  keyboard.show();
  keepAddress(game.state);
  hints?.update();
  if (!game.state.is_here) own?.noteBankroll(game.state);
  if (!game.isPlaying && (cause === "end" || cause === "move")) checkTerms();
  showPar(game.state);
  sayIfItCounts(game.state);
  showRound?.(game.state);
  timer.follow(game.state);
};

bindPreferences(({ autoSafe = false, leftHanded = false, sound = false, hidesTimer = false, lowStock }) => {
  applyLook(board);
  board.lowStock = lowStock;
  setSound(sound);
  timer.isWanted = !hidesTimer;
  byId("main").classList.toggle("is-left-handed", leftHanded);
  game.sendsSafeCards = autoSafe;
  game.settled();
});

// A page that opened with no network came with no token.
byId("challenge").onsubmit = ({ target }) => void (target.csrf_token.value = csrfToken());
addEventListener("online", () => game.refresh());
document.addEventListener("visibilitychange", () => document.hidden || Promise.all([game.refresh(), checkTerms()]));
// Two windows side by side are never hidden.
addEventListener("focus", () => game.refresh());
document.documentElement.addEventListener("pointerenter", () => game.state && isBehind(game.state) && game.refresh());

dealer.resume().then(() => {
  // Until now a press would have gone unheard, or not have known of an open deal.
  document.querySelector("[data-act=deal]").disabled = false;
  // Another device, or a program, may have played on since this one stored the deal.
  if (game.state?.is_here && setup.practice) game.refresh();
});
// With it, the table opens with no network.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
