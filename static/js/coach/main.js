// The coach beside a real table: what each tap and key does.

import { byId } from "../lib/elements.js";
import { formatMoney } from "../lib/money.js";
import { keepAwake } from "../pad/device.js";
import { Board } from "../play/board.js";
import { loadDeck } from "../play/deck.js";
import { HIDDEN, contains } from "../play/geometry.js";
import { applyDeck } from "../play/look.js";
import { counted } from "../play/words.js";
import { numberColumns, withRoomForNumbers } from "./columns.js";
import { Correction } from "./correction.js";
import { Deal } from "./deal.js";
import { Picker } from "./picker.js";
import { Screen, proposed } from "./screen.js";
import { pileOf, whereEntered } from "./words.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;

await loadDeck();

const setup = JSON.parse(byId("board").dataset.setup);
// Always laid out as the real table is, however much room the picker leaves.
const board = new Board(byId("board"), { ...setup.layout, arrangements: [withRoomForNumbers(setup.layout.arrangements[0])] });
const deal = new Deal(setup.state, draw);
const correction = new Correction(deal, byId("dropping"), draw);
const picker = new Picker(byId("keys"), (card) => (correction.isOpen ? correction.pick(card) : enter(card)));
const screen = new Screen(board, picker, correction);
const choices = { own: null, rest: deal.isOver && deal.state.can_undo };

function draw() {
  if (correction.isOpen || !deal.state.options.includes(choices.own)) choices.own = null;
  screen.draw(deal, choices);
}

let lastEntry = { card: null, at: 0 };

/** A card that is already entered was most likely entered by mistake for another. */
function enter(card) {
  if (deal.unseen.includes(card) || deal.isBusy) {
    lastEntry = { card, at: performance.now() };
    return deal.enter(card);
  }
  if (card === lastEntry.card && performance.now() - lastEntry.at < 2 * DOUBLE_TAP_MS) return;
  byId("taken-text").textContent = whereEntered(deal.state, card);
  byId("change-taken").onclick = () => correction.open(card);
  byId("taken").showModal();
}

/** The face of the card under a tap, if it shows one. A press of Enter is under none. */
function faceUnder({ clientX, clientY, detail }) {
  const { left, top } = board.element.getBoundingClientRect();
  const under = [...board.cards.values()].filter(({ box }) => contains(box, clientX - left, clientY - top));
  const face = under.sort((a, b) => a.index - b.index).at(-1)?.face;
  return detail && face !== HIDDEN ? face : undefined;
}

/** A tap that can mean no move offers to change the card. */
function tapTable(event) {
  const pile = event.target.closest(".pile:enabled")?.dataset.pile;
  const face = faceUnder(event);
  if (pile) tapPile(pile, face);
  else if (face) correction.open(face);
}

/** Whole piles are the targets, since a covered card is too thin for a finger. */
function tapPile(pile, face) {
  const { state } = deal;
  const from = (source) => state.options.filter(({ card }) => (card === null ? "S" : pileOf(state, card)) === source);
  const isAimedAt = ({ to }) => to === pile || (to[0] === "F" && pile[0] === "F");
  const chosen = choices.own ? from(pileOf(state, choices.own.card)) : [];
  const finished = pile === "S" ? from("S")[0] : chosen.find(isAimedAt);
  if (finished) return deal.move(finished.move);
  const moves = from(pile);
  if (!moves.length && !choices.own && face && !deal.isBusy) return correction.open(face);
  if (!moves.length) board.shake(state.card_ids[pile].at(-1));
  choices.own = moves[moves.indexOf(choices.own) + 1] ?? null;
  draw();
}

function offerToEnd() {
  const { cards, net_cents } = deal.state;
  byId("ending-text").textContent = `It is saved at ${counted(cards)}, ${formatMoney(net_cents)}, and cannot be played on.`;
  byId("ending").showModal();
}

/** The second half of a double tap would land on whatever has just appeared under the finger. */
function dropDoubleTaps() {
  let last = { timeStamp: -Infinity };
  const onClick = (event) => {
    if (!event.detail || event.target.closest("#undo")) return;
    const isNear = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
    const isAnotherKey = event.target.closest(".coach-key") && last.target?.closest(".coach-key");
    if (isNear && !isAnotherKey && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = event;
    }
  };
  document.addEventListener("click", onClick, { capture: true });
}

for (const { element } of board.piles.values()) element.tabIndex = 0;
numberColumns(board.piles.values());
board.element.addEventListener("click", tapTable);
byId("change").addEventListener("click", () => deal.hasCards && correction.open());
byId("cancel").addEventListener("click", () => correction.close());
byId("done").addEventListener("click", () => {
  const option = proposed(deal, choices);
  if (option && !choices.own) deal.moves(deal.hint.steps.map(({ move }) => move));
  else if (option) deal.move(option.move);
  else if (deal.hint) offerToEnd();
});
byId("undo").addEventListener("click", () => deal.undo());
byId("end").addEventListener("click", offerToEnd);
byId("book").addEventListener("click", () => deal.end());
byId("rest").addEventListener("click", () => {
  choices.rest = true;
  draw();
});
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key.toLowerCase() === "u" && !correction.isOpen) deal.undo();
  if (event.key === "Escape") {
    choices.own = null;
    correction.close();
  }
});

applyDeck(board);
dropDoubleTaps();
keepAwake();
if (location.hash === "#change-a-card") {
  history.replaceState(null, "", location.pathname); // a reload must not ask again
  correction.open();
}
deal.resume();
