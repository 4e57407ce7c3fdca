// @ts-check
// Choosing a count: from the keys, from the foundations' top cards, or by typing it.

import { button, element, write } from "../lib/elements.js";
import { numeral } from "../lib/money.js";
import { recall, remember } from "../lib/storage.js";
import { control, part } from "./dom.js";
import { allCounts, isWin, needsVerdict, netCents } from "./money.js";

/** @import { Game, Seat } from "./shapes.js" */

const RANKS = ["None", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const MOST_KEYS = 56; // a longer range is typed on a keypad
// Ordinary play ends 1 deal in 70 between here and a win.
const FIRST_RARE = 24;
const LONGEST_TYPED = 6;

export class Keys {
  /** @type {number | null} the count that Log would book */
  count = null;
  typed = "";
  /** @type {boolean | undefined} the answer to "won or lost?", where the count leaves it open */
  won = undefined;
  #game;
  #onChange;
  #onKey;
  /** @type {number[]} */
  #counts;
  /** @type {Seat | null} */
  #seat = null;
  #isRejected = false;
  #showsRare = false;
  /** @type {(number | undefined)[]} each foundation's rank */
  #tops = [];
  #pile = 0;
  /** @type {Map<number, HTMLButtonElement>} */
  #keys = new Map();
  /** @type {HTMLButtonElement[]} */
  #slots = [];

  /**
   * @param {Game} game
   * @param {() => void} onChange
   * @param {() => void} onKey a tap has given a whole count
   */
  constructor(game, onChange, onKey) {
    this.#game = game;
    this.#onChange = onChange;
    this.#onKey = onKey;
    this.#counts = allCounts(game);
    if (this.hasKeypad) this.#buildKeypad();
    else if (game.top_piles) this.#buildForFoundations();
    else this.#buildGrid();
    part("won").onclick = () => this.answer(true);
    part("lost").onclick = () => this.answer(false);
  }

  get byTops() {
    return Boolean(this.#game.top_piles && recall("pad.tops"));
  }

  get hasKeypad() {
    return this.#counts.length > MOST_KEYS;
  }

  get isAsking() {
    return this.#seat !== null && needsVerdict(this.#game, this.#seat, this.count);
  }

  get isReady() {
    return this.count !== null && !(this.isAsking && this.won === undefined);
  }

  /** The sum of the top cards given so far. */
  get partial() {
    const given = this.#tops.filter((rank) => rank !== undefined);
    return given.length ? given.reduce((sum, rank) => sum + rank) : null;
  }

  /** @param {boolean} won */
  answer(won) {
    if (!this.isAsking) return;
    this.won = won;
    this.#onChange();
  }

  clear() {
    this.#showsRare = false;
    this.#choose(null);
  }

  /** What was typed stays on show, and the next digit starts afresh. */
  reject() {
    this.#isRejected = true;
  }

  /** @param {string} key a digit, a minus or Backspace */
  type(key) {
    const kept = this.#isRejected ? "" : this.typed;
    const typed = key === "Backspace" ? this.typed.slice(0, -1) : kept + key;
    const isCount = /^-?\d+$/.test(typed) && this.#counts.includes(Number(typed));
    this.#choose(isCount ? Number(typed) : null, typed.slice(0, LONGEST_TYPED));
  }

  /** @param {Seat} seat whose stakes shade the keys that lose money */
  show(seat) {
    this.#seat = seat;
    const game = this.#game;
    const isOpen = game.open_rules.includes(seat.rules);
    if (!this.isAsking) this.won = undefined;
    part("verdict").hidden = part("verdict-keys").hidden = !isOpen;
    for (const won of [true, false]) {
      const state = { disabled: !this.isAsking, ariaPressed: String(this.won === won) };
      Object.assign(control(won ? "won" : "lost"), state);
    }
    for (const [count, key] of this.#keys) {
      const wins = isWin(game, count);
      write(key, wins && game.wins.length === 1 && !isOpen ? "Win" : numeral(count));
      key.ariaPressed = String(count === this.count);
      key.classList.toggle("key-short", !wins && netCents(game, seat.stakes, count) < 0);
      if (game.top_piles && !wins) key.hidden = count >= FIRST_RARE !== this.#showsRare;
    }
    if (game.top_piles) this.#showForFoundations();
  }

  /** @param {number} count */
  #key(count) {
    const key = button(isWin(this.#game, count) ? "key key-win" : "key", () => {
      this.#choose(count === this.count ? null : count);
      if (this.isReady) this.#onKey();
    });
    this.#keys.set(count, key);
    return key;
  }

  /**
   * @param {number} columns
   * @param {HTMLElement[]} keys
   */
  #lay(columns, keys) {
    part("grid").style.setProperty("--columns", String(columns));
    part("grid").append(...keys);
  }

  #buildGrid() {
    const { length } = this.#counts;
    const columns = length <= 12 ? 3 : length <= 36 ? 6 : 8;
    const keys = this.#counts.map((count) => this.#key(count));
    const isLong = this.#counts.some((count) => numeral(count).length > 2);
    part("grid").classList.toggle("pad-grid-long", isLong);
    this.#lay(columns, keys);
    const win = this.#game.wins.length === 1 && this.#keys.get(this.#game.wins[0]);
    if (win) win.style.gridColumn = `span ${columns - ((length - 1) % columns)}`;
  }

  #buildKeypad() {
    const digit = (/** @type {string} */ each) => button("key", () => this.type(each), each);
    const erase = button("key key-word", () => this.type("Backspace"), "Erase");
    this.#lay(3, [
      ...[..."123456789"].map(digit),
      erase,
      digit("0"),
      this.#key(this.#game.wins[0]),
    ]);
  }

  #buildForFoundations() {
    const keys = this.#counts.map((count) => this.#key(count));
    part("last-row").append(...keys.splice(-1));
    part("last-row").hidden = false;
    part("grid").append(...keys);
    part("rest").onclick = () => {
      this.#showsRare = !this.#showsRare;
      this.#onChange();
    };
    part("mode").onclick = () => {
      remember("pad.tops", !this.byTops);
      this.clear();
    };
    this.#slots = Array.from({ length: this.#game.top_piles }, (_, pile) =>
      button("slot", () => {
        this.#pile = pile;
        this.#onChange();
      }),
    );
    const ranks = RANKS.map((label, rank) => button("key", () => this.#giveTop(rank), label));
    part("tops").append(element("div", { className: "slots" }, ...this.#slots), ...ranks);
  }

  #showForFoundations() {
    const { byTops } = this;
    const [lowest, highest] = this.#showsRare ? [0, FIRST_RARE] : [FIRST_RARE, this.#game.high];
    write(part("rest"), `${lowest} to ${highest - 1}`);
    part("grid").style.setProperty("--columns", this.#showsRare ? "7" : "6");
    part("grid").hidden = part("rest").hidden = byTops;
    part("tops").hidden = !byTops;
    part("mode").ariaPressed = String(byTops);
    for (const [pile, slot] of this.#slots.entries()) {
      const rank = this.#tops[pile];
      slot.textContent = rank === undefined ? "?" : RANKS[rank];
      slot.ariaLabel = `Pile ${pile + 1}: ${slot.textContent}`;
      slot.ariaCurrent = String(pile === this.#pile);
      slot.classList.toggle("slot-none", rank === 0);
      slot.classList.toggle("slot-filled", rank !== undefined);
    }
  }

  /** @param {number} rank */
  #giveTop(rank) {
    this.#tops[this.#pile] = rank;
    const empty = this.#slots.findIndex((_, pile) => this.#tops[pile] === undefined);
    if (empty >= 0) this.#pile = empty;
    this.count = empty < 0 ? this.partial : null;
    this.typed = "";
    this.#onChange();
  }

  /** @param {number | null} count */
  #choose(count, typed = "") {
    Object.assign(this, { count, typed, won: undefined });
    this.#isRejected = false;
    this.#tops = [];
    this.#pile = 0;
    this.#onChange();
  }
}
