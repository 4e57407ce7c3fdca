// Choosing a count: from the grid, from the top cards, or by typing it.

import { button, element, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { allCounts, isWin, netCents } from "./money.js";

const RANKS = ["None", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const COLUMNS = 8;

export class Keys {
  /** The count that Log would book, or null. */
  count = null;
  typed = "";
  #isRejected = false;
  #tops = [];
  #pile = 0;
  #grid = new Map();
  #slots = [];

  constructor(game, onChange) {
    this.game = game;
    this.onChange = onChange;
    this.#buildGrid();
    this.#buildTops();
    part("mode").hidden = !game.top_piles;
    part("mode").onclick = () => {
      remember("tops", !this.byTops);
      this.clear();
    };
  }

  get byTops() {
    return Boolean(this.game.top_piles && recall("tops"));
  }

  /** The sum of the top cards so far, while some are still to be given. */
  get partial() {
    const given = this.#tops.filter((rank) => rank !== undefined);
    return given.length ? given.reduce((sum, rank) => sum + rank) : null;
  }

  #buildGrid() {
    const { game } = this;
    const win = game.wins.length === 1 ? game.wins[0] : null;
    const counts = allCounts(game).filter((count) => count !== win);
    for (const count of win === null ? counts : [...counts, win]) {
      const label = count === win ? "Win" : String(count).replace("-", "−");
      this.#grid.set(count, button("key", () => this.#choose(count === this.count ? null : count), label));
    }
    if (win !== null) {
      this.#grid.get(win).classList.add("key-win");
      this.#grid.get(win).style.gridColumn = `span ${COLUMNS - (counts.length % COLUMNS)}`;
    }
    part("grid").append(...this.#grid.values());
  }

  #buildTops() {
    for (let pile = 0; pile < this.game.top_piles; pile++) {
      this.#slots.push(button("slot", () => this.#point(pile)));
    }
    const ranks = RANKS.map((label, rank) => button("key", () => this.#giveTop(rank), label));
    const win = button("key key-win", () => this.#win(), "Win");
    part("tops").append(element("div", { className: "slots" }, ...this.#slots), ...ranks, win);
  }

  #point(pile) {
    this.#pile = pile;
    this.onChange();
  }

  #win() {
    this.#tops = this.#slots.map(() => RANKS.length - 1);
    this.#giveTop(RANKS.length - 1);
  }

  #giveTop(rank) {
    this.#tops[this.#pile] = rank;
    const empty = this.#slots.findIndex((_, pile) => this.#tops[pile] === undefined);
    if (empty >= 0) this.#pile = empty;
    this.count = empty < 0 ? this.partial : null;
    this.typed = "";
    this.onChange();
  }

  #choose(count, typed = "") {
    Object.assign(this, { count, typed });
    this.#isRejected = false;
    this.#tops = [];
    this.#pile = 0;
    this.onChange();
  }

  clear() {
    this.#choose(null);
  }

  /** What was typed stays on show, and the next digit starts afresh. */
  reject() {
    this.#isRejected = true;
  }

  /** Takes a digit, a minus or Backspace. */
  type(key) {
    const kept = this.#isRejected ? "" : this.typed;
    const typed = key === "Backspace" ? this.typed.slice(0, -1) : (kept + key).slice(0, 6);
    this.#choose(/^-?\d+$/.test(typed) && this.#grid.has(Number(typed)) ? Number(typed) : null, typed);
  }

  show(stakes) {
    part("grid").hidden = this.byTops;
    part("tops").hidden = !this.byTops;
    part("mode").ariaPressed = this.byTops;
    for (const [count, key] of this.#grid) {
      key.ariaPressed = count === this.count;
      key.classList.toggle("key-short", !isWin(this.game, count) && netCents(this.game, stakes, count) < 0);
    }
    this.#slots.forEach((slot, pile) => {
      const rank = RANKS[this.#tops[pile]];
      slot.textContent = rank ?? "?";
      slot.ariaLabel = `Pile ${pile + 1}: ${rank ?? "?"}`;
      slot.ariaCurrent = pile === this.#pile;
      slot.classList.toggle("slot-none", this.#tops[pile] === 0);
      slot.classList.toggle("slot-filled", Boolean(rank));
    });
  }
}
