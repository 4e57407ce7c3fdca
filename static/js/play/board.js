// Draws any state that has `piles` and `card_ids`, gliding cards from wherever they were.
// It takes no input and talks to no server.

import { Deck } from "./deck.js";
import { HIDDEN, arrange, contains, overlap, spread } from "./geometry.js";
import { makeCard, makeCounter, makePile, showBack, showFace, showStock } from "./pieces.js";
import { describePile } from "./words.js";

export const GLIDE_MS = 220;
export const DEAL_STEP_MS = 24;
export const DRAW_STEP_MS = 55;
const PIPS_FROM_WIDTH = 80;
const NARROW_BELOW_WIDTH = 40;
const LAYER = 8; // how far each place lies above the one before it
const FLYING = 1000;
const LIFTED = 2000;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const isCalm = () => reducedMotion.matches;

const moveTo = (element, { x, y }) => (element.style.translate = `${x}px ${y}px`);

export class Board {
  /** By name: the layout's pile, with its `element` and the `box` around its cards. */
  piles = new Map();
  /** By id: `{id, element, pile, index, face, box}`. */
  cards = new Map();
  #state = null;
  #metrics;
  #mirrored = false;
  #lowStock = false;
  #back = "back";
  #deck;
  #lifted = new Set();
  #isRinging = false;

  constructor(element, layout) {
    this.element = element;
    this.layout = layout;
    for (const pile of layout.piles) {
      const parts = { element: makePile(pile) };
      if (pile.role === "stock" || pile.role === "reserve") parts.counter = makeCounter();
      element.append(...Object.values(parts));
      this.piles.set(pile.name, { ...pile, ...parts });
    }
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(element);
  }

  set mirrored(mirrored) {
    if (mirrored === this.#mirrored) return;
    this.#mirrored = mirrored;
    this.#fit();
  }

  /** Whether an upright screen has the stock at the bottom. */
  set lowStock(lowStock) {
    if (lowStock === this.#lowStock) return;
    this.#lowStock = lowStock;
    this.#fit();
  }

  /** Takes up a back, and the ink and print that the element's classes now ask for. */
  changeDeck(back) {
    this.#back = back;
    for (const { element } of this.cards.values()) showBack(element, back);
    this.#fit();
  }

  draw(state) {
    this.#state = state;
    this.#render();
  }

  /** Draws a state at once. */
  jump(state) {
    this.element.classList.add("is-still");
    this.draw(state);
    this.element.getBoundingClientRect(); // commits the positions while transitions are off
    this.element.classList.remove("is-still");
  }

  /** Gathers the cards face down, then lays them out in dealing order. */
  deal(state) {
    for (const card of this.cards.values()) card.element.remove();
    this.cards.clear();
    this.#layAfresh();
    this.#lifted.clear();
    const from = (this.pilesOf("stock")[0] ?? this.layout.piles[0]).name;
    const ids = Object.values(state.card_ids).flat().sort((a, b) => b - a);
    this.jump({ card_ids: { [from]: ids }, piles: { [from]: ids.map(() => HIDDEN) } });
    this.#state = state;
    this.#render(DEAL_STEP_MS);
  }

  pilesOf(role) {
    return [...this.piles.values()].filter((pile) => pile.role === role);
  }

  /** A pile's cards as drawn, bottom first. */
  cardsIn(pile) {
    return (this.#state?.card_ids[pile] ?? []).map((id) => this.cards.get(id));
  }

  /** The cards of a pile that a player can point at singly, bottom first. */
  reachable(pile) {
    const { fan, shown } = this.#metrics.spots.get(pile);
    const cards = this.cardsIn(pile).slice(fan === "none" || shown ? -1 : 0);
    return cards.filter((card) => card.face !== HIDDEN || card === cards.at(-1));
  }

  /** A card's id and those of the cards on it. */
  run(id) {
    const { pile, index } = this.cards.get(id);
    return this.#state.card_ids[pile].slice(index);
  }

  /** The cards that come along when one is picked up. A place moves as a whole. */
  handful(id) {
    const { pile } = this.cards.get(id);
    return this.piles.get(pile).role === "place" ? this.#state.card_ids[pile] : this.run(id);
  }

  /** What lies at a point of the viewport, going by where cards will land, not where they fly. */
  at(clientX, clientY) {
    const frame = this.element.getBoundingClientRect();
    const [x, y] = [clientX - frame.left, clientY - frame.top];
    const under = [...this.piles.values()].filter((pile) => contains(this.#reach(pile), x, y));
    under.sort((a, b) => a.layer - b.layer);
    const pile = under.findLast(({ name }) => this.cardsIn(name).length) ?? under[0];
    if (!pile) return {};
    const cards = this.reachable(pile.name);
    const isFanned = this.#metrics.spots.get(pile.name).shown;
    return { pile, card: isFanned ? cards[0] : cards.findLast(({ box }) => contains(box, x, y)) };
  }

  /** The names of the piles under a card that is dragged this far, the most covered first. */
  under(id, dx, dy) {
    const { box } = this.cards.get(id);
    const dragged = { ...box, x: box.x + dx, y: box.y + dy };
    const area = (pile) => {
      const opensDown = pile.role === "column" && this.#metrics.spots.get(pile.name).fan === "down";
      return overlap(dragged, opensDown ? { ...pile.box, h: Infinity } : pile.box);
    };
    const touched = [...this.piles.values()].filter((pile) => area(pile) > 0);
    return touched.sort((a, b) => area(b) - area(a)).map((pile) => pile.name);
  }

  lift(ids, dx, dy) {
    for (const id of ids) {
      const { element, box, index } = this.cards.get(id);
      moveTo(element, { x: box.x + dx, y: box.y + dy });
      if (this.#lifted.has(id)) continue;
      this.#lifted.add(id);
      element.classList.add("is-lifted");
      element.style.zIndex = LIFTED + index;
      this.#land(this.cards.get(id));
    }
  }

  release(ids) {
    for (const id of ids) {
      if (!this.#lifted.delete(id)) continue;
      const card = this.cards.get(id);
      card.element.classList.remove("is-lifted");
      this.piles.get(card.pile).asLaid = null;
      this.#fly(card, 0);
    }
    this.#render();
  }

  /** Rings some cards and the piles they may go to. With no arguments, rings nothing. */
  highlight({ cards = [], piles = [], chosen = [] } = {}) {
    const wasRinging = this.#isRinging;
    this.#isRinging = cards.length + piles.length + chosen.length > 0;
    if (!wasRinging && !this.#isRinging) return;
    const tops = piles.map((pile) => this.cardsIn(pile).at(-1)?.id);
    for (const { id, element } of this.cards.values()) {
      element.classList.toggle("is-marked", cards.includes(id));
      element.classList.toggle("is-chosen", chosen.includes(id));
      element.classList.toggle("is-target", tops.includes(id));
    }
    for (const { name, element } of this.piles.values()) {
      element.classList.toggle("is-target", piles.includes(name) && !this.cardsIn(name).length);
    }
  }

  /** Says that a card has nowhere to go. */
  shake(id) {
    if (!this.cards.has(id)) return;
    const frames = isCalm()
      ? { filter: ["brightness(0.8)", "brightness(0.8)"] }
      : { transform: [0, -7, 7, -5, 3, 0].map((by) => `translateX(${by}%)`) };
    for (const each of this.run(id)) this.cards.get(each).element.animate(frames, 260);
  }

  /** Rings a card or the stock for as long as its move waits. Resolves as `moved` does. */
  async acknowledge({ element, counter }, moved) {
    const { classList } = counter ?? element;
    classList.add("is-queued");
    try {
      return await moved;
    } finally {
      classList.remove("is-queued");
    }
  }

  /** A short fan answers over its whole room, so that a finger need not follow it as it shrinks. */
  #reach({ name, box }) {
    const { fan, shown, slack } = this.#metrics.spots.get(name);
    if (!shown) return box;
    const { w, h } = this.#metrics;
    return fan === "right" ? { ...box, w: w + slack } : { ...box, h: h + slack };
  }

  #fit() {
    const { clientWidth, clientHeight } = this.element;
    this.#metrics = arrange(this.layout, clientWidth, clientHeight, this.#mirrored, this.#lowStock && innerHeight > innerWidth);
    this.element.parentElement.style.setProperty("--low-stock", `${this.#metrics.lowHeight}px`);
    this.element.style.setProperty("--card-width", `${this.#metrics.w}px`);
    this.element.classList.toggle("large-cards", this.#metrics.w >= PIPS_FROM_WIDTH);
    this.element.classList.toggle("narrow-cards", this.#metrics.w < NARROW_BELOW_WIDTH);
    this.#deck = new Deck(this.element);
    this.#layAfresh();
    this.jump(this.#state);
  }

  #layAfresh() {
    for (const pile of this.piles.values()) pile.asLaid = null;
  }

  #render(stagger = 0) {
    const { w, h, spots } = this.#metrics;
    this.#stackPlaces();
    for (const pile of this.piles.values()) {
      const spot = spots.get(pile.name);
      const faces = this.#state?.piles[pile.name] ?? [];
      const condition = pile.counter && (pile.role === "stock" ? this.#stockCondition(faces) : "ready");
      const pinned = this.#state?.card_ids[pile.name]?.filter((id) => this.#state.pinned?.includes(id)) ?? [];
      // Most moves leave most piles alone, and a slow phone has no time to lay those again.
      const asLaid = `${faces} ${this.#state?.card_ids[pile.name]} ${condition} ${pile.isCovered} ${pinned.length}`;
      if (asLaid === pile.asLaid) continue;
      pile.asLaid = asLaid;
      const corners = spread(this.#metrics, spot, faces);
      let drawn = 0;
      corners.forEach((corner, index) => {
        const id = this.#state.card_ids[pile.name][index];
        const next = corners[index + 1];
        const place = { pile: pile.name, index, face: faces[index], box: { ...corner, w, h } };
        const isDrawn = pile.role === "waste" && this.piles.get(this.cards.get(id)?.pile)?.role === "stock";
        const wait = isDrawn && !stagger ? Math.min(drawn++, 2) * DRAW_STEP_MS : id * stagger;
        this.#lay(id, place, next?.x === corner.x && next.y === corner.y, wait);
        const { classList } = this.cards.get(id).element;
        classList.toggle("is-edge-on", next?.x > corner.x);
        classList.toggle("is-covered", Boolean(pile.isCovered) || pile.role === "discard" || pinned.includes(id));
      });

      const last = corners.at(-1) ?? spot;
      pile.box = { x: spot.x, y: spot.y, w: last.x - spot.x + w, h: last.y - spot.y + h };
      moveTo(pile.element, spot);
      Object.assign(pile.element.style, { width: `${pile.box.w}px`, height: `${pile.box.h}px` });
      pile.element.classList.toggle("is-vacant", pile.isVacant);
      if (condition) {
        moveTo(pile.counter, spot);
        showStock(pile.element, pile.counter, condition, faces.length);
      }
      pile.element.setAttribute("aria-label", describePile(pile, spot, faces, condition));
    }
  }

  /** Places may overlap, later spots on top. An empty one is no longer part of the table. */
  #stackPlaces() {
    const { w, h, spots } = this.#metrics;
    const boxOf = ({ name }) => ({ ...spots.get(name), w, h });
    for (const pile of this.piles.values()) {
      pile.layer = pile.role === "place" ? (spots.get(pile.name).order + 1) * LAYER : 0;
      pile.isVacant = pile.role === "place" && !this.#state?.piles[pile.name]?.length;
    }
    const filled = this.pilesOf("place").filter((pile) => !pile.isVacant);
    for (const pile of filled) {
      pile.isCovered = filled.some((each) => each.layer > pile.layer && overlap(boxOf(each), boxOf(pile)) > 0);
    }
  }

  #stockCondition(faces) {
    if (faces.length || !this.#state || this.#state.status === "won") return "ready";
    const { options, pass, passes } = this.#state;
    const canTurn = options ? options.some(({ card }) => card === null) : pass !== passes;
    return canTurn ? "redeal" : "spent";
  }

  #lay(id, place, isBuried, wait) {
    if (!this.cards.has(id)) {
      this.cards.set(id, { id, pile: place.pile, element: this.element.appendChild(makeCard(id, this.#back)) });
    }
    const card = this.cards.get(id);
    const { element } = card;
    const changesPile = card.pile !== place.pile;
    Object.assign(card, place);
    if (element.dataset.pile !== card.pile) element.dataset.pile = card.pile;
    element.style.setProperty("--wait", `${changesPile ? wait : 0}ms`);
    element.classList.toggle("is-buried", isBuried);
    showFace(element, card.face, this.#deck);
    if (this.#lifted.has(id)) return;
    moveTo(element, card.box);
    if (changesPile) this.#fly(card, wait);
    this.#stack(card);
  }

  /** Keeps a card above the others until it lands. */
  #fly(card, delay) {
    if (isCalm()) return;
    this.#land(card);
    const arrive = () => {
      this.#land(card);
      this.#stack(card);
    };
    card.flight = setTimeout(arrive, delay + GLIDE_MS);
  }

  #land(card) {
    clearTimeout(card.flight);
    card.flight = null;
  }

  #stack({ element, pile, index, flight }) {
    element.style.zIndex = (flight ? FLYING : 1) + this.piles.get(pile).layer + index;
  }
}
