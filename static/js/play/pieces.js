// The elements that a board is made of.

import { element, svgElement } from "../lib/elements.js";
import { backPicture, suitMark } from "./deck.js";
import { HIDDEN } from "./geometry.js";

const ICONS = new URL("../../img/icons.svg", import.meta.url).pathname;

const picture = (className, src) => element("img", { className, alt: "", draggable: false, ...(src && { src }) });

export function makeCard(id, backId) {
  const face = element("div", { className: "card-face" }, picture(""), picture("card-edge"));
  const card = element("div", { className: "card" }, picture("card-back", backPicture(backId)), face);
  card.dataset.id = id;
  card.setAttribute("aria-hidden", "true");
  return card;
}

export function showBack(card, backId) {
  card.firstChild.src = backPicture(backId);
}

export function showFace(card, face, deck) {
  if (face === HIDDEN) return delete card.dataset.face;
  if (card.dataset.face !== face) card.dataset.face = face;
  const [whole, edge] = card.lastChild.children;
  if (whole.src === deck.face(face)) return;
  [whole.src, edge.src] = [deck.face(face), deck.edge(face[1])];
}

export function makePile({ name, role, mark }) {
  const place = element("span", { className: "pile-place" });
  place.setAttribute("aria-hidden", "true");
  if (role === "stock") place.append(svgElement("svg", { class: "icon", viewBox: "0 0 20 20" }, svgElement("use")));
  else if (/^[CDHS]$/.test(mark)) place.append(picture("", suitMark(mark)));
  else place.dataset.mark = mark === "T" ? "10" : mark;
  const pile = element("button", { className: "pile" }, place);
  pile.tabIndex = -1;
  Object.assign(pile.dataset, { pile: name, role });
  return pile;
}

export function makeCounter() {
  const counter = element("div", { className: "pile-count" }, element("span"));
  counter.setAttribute("aria-hidden", "true");
  return counter;
}

/** `condition` is "ready", "redeal" or "spent". */
export function showStock(pile, counter, condition, count) {
  counter.firstChild.textContent = condition === "spent" ? "No passes left" : count;
  counter.hidden = count === 0 && condition !== "spent";
  if (pile.dataset.role !== "stock" || pile.dataset.stock === condition) return;
  pile.dataset.stock = condition;
  const icon = { redeal: `${ICONS}#redeal`, spent: `${ICONS}#close` }[condition];
  if (icon) pile.querySelector("use").setAttribute("href", icon);
  else pile.querySelector("use").removeAttribute("href");
}

/** Marks the cards that a move takes and the place where they land. With no move, marks nothing. */
export function pointOut(board, className, { move, shifts } = {}) {
  for (const each of board.element.querySelectorAll(`.${className}`)) each.classList.remove(className, "is-landing");
  if (!move) return;
  const topOf = (name) => (board.cardsIn(name).at(-1) ?? board.piles.get(name)).element;
  const [source, target] = move.split(/[-:]/);
  const stock = [source, target].find((name) => board.piles.get(name)?.role === "stock");
  if (stock) return topOf(stock).classList.add(className);
  // Other cards may shift in its wake, as when Accordion's line closes up.
  const taken = shifts.map(([id]) => board.cards.get(id)).filter((card) => card.pile === source);
  for (const card of taken) card.element.classList.add(className);
  topOf(target).classList.add(className, "is-landing");
}
