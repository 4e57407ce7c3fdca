// @ts-check
// Each mistake set again: find the better move. It stands in for a game to the table's input.

import { byId, write } from "../lib/elements.js";
import { isPending } from "../lib/playthroughs.js";
import { post, withFreshToken } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { pointOut } from "../play/pieces.js";
import { passText } from "../play/words.js";
import { tried } from "./film.js";
import { complain, showNote } from "./notes.js";
import { costing, costOf } from "./words.js";

/** @import { Board } from "../play/board.js" */
/** @import { Review } from "./review.js" */
/** @import { Moment, Option, Table } from "./shapes.js" */
/** @typedef {(options: Option[], table: Table, unsettled: Set<string>) => Option | null} Choose */
/** @typedef {{verdict: "right" | "wrong" | "idle", lost_cards: number}} Marking */

const ASK_AGAIN_MS = 1000;
const LONG_ENOUGH_TO_SEE_MS = 500;

// Marks the entry in the history from which Back leads to the review.
const STEPPED_IN = "puzzles";

export class Puzzles {
  isForced = false;
  /** Whether the page is given over to them. */
  isOpen = false;
  /** Whether a move is wanted. */
  isPlaying = false;
  #board;
  #review;
  #path;
  #all;
  #at = 0;
  #turn = 0; // rises whenever an answer on its way stops being wanted

  /**
   * @param {Board} board
   * @param {Review} review
   * @param {string} id of the playthrough
   */
  constructor(board, review, id) {
    this.#board = board;
    this.#review = review;
    this.#path = `/playthroughs/${id}/review/answers`;
    this.#all = review.moments.filter(({ options }) => options);
  }

  get takesInput() {
    return this.isPlaying;
  }

  get state() {
    return { ...this.#review.before(this.#puzzle).table, options: this.#puzzle.options ?? [] };
  }

  get #puzzle() {
    return this.#all[this.#at];
  }

  /** @param {number} [movesMade] of the one to begin with, in place of the first unsolved */
  open(movesMade) {
    if (this.#all.length === 0) return;
    const named = this.#all.findIndex(({ moves_made }) => moves_made === movesMade);
    const unsolved = this.#all.findIndex(({ solved }) => !solved);
    this.#review.pause();
    if (!location.hash) history.pushState(STEPPED_IN, "", "#puzzle");
    this.#switch(true);
    this.#set(named < 0 ? Math.max(unsolved, 0) : named);
  }

  close() {
    this.#switch(false);
    this.#review.choose("player");
    if (history.state === STEPPED_IN) history.back();
    else history.replaceState(null, "", location.pathname);
    byId("learn").focus();
  }

  next() {
    if (this.#at + 1 < this.#all.length) this.#set(this.#at + 1);
    else this.close();
  }

  giveAway() {
    this.#conclude("The coach's move.", this.#puzzle.reason);
    this.#board.draw(this.state);
    pointOut(this.#board, "is-hinted", this.#puzzle.better[0]);
  }

  /**
   * As a game's: resolves to whether there was such a move, or to null if none is wanted.
   * @param {Choose} choose
   */
  async play(choose) {
    if (!this.isPlaying) return null;
    const option = choose(this.state.options, this.state, new Set());
    if (option) this.#answer(option);
    return Boolean(option);
  }

  /** @param {boolean} isOpen */
  #switch(isOpen) {
    this.isOpen = isOpen;
    this.isPlaying = false;
    this.#turn += 1;
    this.#board.highlight();
    byId("board").closest(".review")?.classList.toggle("is-puzzle", isOpen);
    byId("board").setAttribute("role", isOpen ? "application" : "group");
    for (const { element } of this.#board.piles.values()) element.disabled = !isOpen;
  }

  /** @param {number} at */
  #set(at) {
    this.#at = at;
    this.#turn += 1;
    const count = this.#all.length > 1 ? ` (${at + 1} of ${this.#all.length})` : "";
    const { deed } = this.#review.before(this.#puzzle);
    history.replaceState(history.state, "", `#puzzle-${this.#puzzle.moves_made}`);
    this.#ask(`Find the better move${count}.`, costing(this.#puzzle, deed));
    byId("give-away").hidden = false;
    write(byId("next-puzzle"), "Skip");
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #ask(title, text) {
    this.isPlaying = true;
    this.#board.draw(this.state);
    pointOut(this.#board, "is-hinted");
    pointOut(this.#board, "is-slip", this.#review.before(this.#puzzle).played);
    showNote({ title, text });
    write(byId("place"), `${passText(this.state)} · ${this.state.cards} on the foundations`);
  }

  /** @param {Option} option */
  async #answer(option) {
    const [puzzle, turn] = [this.#puzzle, this.#turn];
    this.isPlaying = false;
    pointOut(this.#board, "is-slip");
    if (option.card !== null) this.#board.draw(tried(this.state, option));
    showNote({ title: "The coach is looking…", text: "" });
    try {
      const [marking] = await Promise.all([
        this.#mark(puzzle, option),
        sleep(LONG_ENOUGH_TO_SEE_MS),
      ]);
      puzzle.solved ||= marking.verdict === "right";
      if (turn === this.#turn) this.#tell(marking, option);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#ask("", "");
      complain(error);
    }
  }

  /**
   * @param {Moment} puzzle
   * @param {Option} option
   */
  async #mark({ moves_made }, { move }) {
    for (;;) {
      const marking = await withFreshToken(() => post(this.#path, { moves_made, move }));
      if (!isPending(marking)) return /** @type {Marking} */ (marking);
      await sleep(ASK_AGAIN_MS);
    }
  }

  /**
   * @param {Marking} marking
   * @param {Option} option
   */
  #tell({ verdict, lost_cards }, { move }) {
    const { better, reason, lost_cents, lost_cards: mistakeCards } = this.#puzzle;
    if (verdict === "idle") {
      this.#ask("That changes nothing yet.", "It does no harm, but the choice is still to make.");
    } else if (verdict === "wrong") {
      const cost = costOf({
        lost_cards,
        lost_cents: Math.round((lost_cards * lost_cents) / mistakeCards),
      });
      const title = move === this.#puzzle.move ? "That is what you played." : "Not that one.";
      this.#ask(title, `It costs about ${cost}. Try another.`);
    } else if (move === better[0].move) {
      this.#board.draw(this.#review.afterBetter(this.#puzzle));
      this.#conclude("Yes, that is the coach's move.", reason);
    } else {
      this.#conclude("Yes, that is about as good as the coach's.", `Its own way: ${reason}`);
    }
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #conclude(title, text) {
    this.isPlaying = false;
    this.#turn += 1;
    pointOut(this.#board, "is-slip");
    showNote({ title, text });
    write(byId("next-puzzle"), this.#at + 1 < this.#all.length ? "Next puzzle" : "Finish");
    byId("next-puzzle").focus();
    byId("give-away").hidden = true;
  }
}
