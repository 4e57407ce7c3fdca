// The pass counter: each player's turn-overs in the deal on the table.

import { write } from "../lib/elements.js";
import { part, singleTap } from "./dom.js";
import { ago, clockTime } from "./words.js";

export class Passes {
  #seat;

  constructor(game, counts) {
    this.game = game;
    this.counts = counts;
    part("turn").onclick = this.turn;
    part("unturn").onclick = singleTap(() => this.set(this.#seat, this.of(this.#seat).slice(0, -1)));
    setInterval(() => this.#seat && this.show(this.#seat), 1000);
  }

  get #isLast() {
    return this.#seat.passes !== null && this.of(this.#seat).length + 1 >= this.#seat.passes;
  }

  /** The times of the seat's turn-overs. */
  of(seat) {
    return this.counts.of(seat).taps;
  }

  set(seat, taps) {
    this.counts.set(seat, taps);
    this.show(this.#seat);
  }

  turn = singleTap(() => {
    if (this.#isLast || part("passes").hidden) return;
    this.set(this.#seat, [...this.of(this.#seat), Date.now()]);
    navigator.vibrate?.(this.#isLast ? [60, 60, 60] : 30);
  });

  show(seat) {
    this.#seat = seat;
    // Under rules that ask won or lost, that question takes the counter's row.
    const asksInstead = seat.passes === 1 && this.game.open_rules.includes(seat.rules);
    part("passes").hidden = part("pass-key").hidden = !this.game.counts_passes || asksInstead;
    const taps = this.of(seat);
    const isOnly = seat.passes === 1;
    const outOf = seat.passes === null ? "" : ` of ${seat.passes}`;
    const pass = `Pass ${taps.length + 1}${outOf}`;
    const advice = this.#isLast ? "The waste is not turned over" : "Tap when you turn the waste over";
    const last = taps.at(-1);
    write(part("pass"), isOnly ? "One pass" : this.#isLast ? "Last pass" : pass);
    write(part("turned"), last ? `Turned at ${clockTime(last)}, ${ago(Date.now() - last)}` : advice);
    part("turn").ariaDisabled = this.#isLast;
    part("turn").classList.toggle("turn-last", this.#isLast && !isOnly);
    part("unturn").disabled = !taps.length;
  }
}
