// The pass counter: each player's turn-overs in the deal on the table.

import { part, write } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ago, clockTime } from "./words.js";

export class Passes {
  #seat;

  constructor(game) {
    this.game = game;
    part("passes").hidden = !game.counts_passes;
    part("turn").onclick = () => this.turn();
    part("unturn").onclick = () => this.#keep(this.#taps.slice(0, -1));
    setInterval(() => this.#seat && this.show(this.#seat), 1000);
  }

  // The first seat goes by its place, since a newcomer's has no id until the first deal.
  get #key() {
    return `passes.${this.game.key}.${this.#seat.isFirst ? "first" : this.#seat.id}`;
  }

  get #taps() {
    const taps = recall(this.#key) ?? [];
    return Date.now() - taps.at(-1) < this.game.long_break_seconds * 1000 ? taps : [];
  }

  get #isLast() {
    return this.#seat.passes !== null && this.#taps.length + 1 >= this.#seat.passes;
  }

  #keep(taps) {
    remember(this.#key, taps);
    this.show(this.#seat);
  }

  turn() {
    if (this.#isLast) return;
    this.#keep([...this.#taps, Date.now()]);
    navigator.vibrate?.(this.#isLast ? [60, 60, 60] : 30);
  }

  reset() {
    this.#keep([]);
  }

  show(seat) {
    this.#seat = seat;
    const taps = this.#taps;
    const pass = `Pass ${taps.length + 1}${seat.passes === null ? "" : ` of ${seat.passes}`}`;
    const advice = this.#isLast ? "The waste is not turned over" : "Tap when you turn the waste over";
    const last = taps.at(-1);
    write(part("pass"), this.#isLast ? "Last pass" : pass);
    write(part("turned"), last ? `Turned at ${clockTime(last)}, ${ago(Date.now() - last)}` : advice);
    part("turn").ariaDisabled = this.#isLast;
    part("unturn").disabled = !taps.length;
  }
}
