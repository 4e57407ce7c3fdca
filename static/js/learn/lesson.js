// @ts-check
// A lesson: a worked example, then positions to solve. It stands in for a game to the table's input.

import { byId, write } from "../lib/elements.js";
import { becomeGuest } from "../lib/guest.js";
import { post, withFreshToken } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { Board, isCalm } from "../play/board.js";
import { loadDeck } from "../play/deck.js";
import { Keyboard } from "../play/keyboard.js";
import { applyLook } from "../play/look.js";
import { pointOut } from "../play/pieces.js";
import { listenToPointer } from "../play/pointer.js";
import { offerThrees } from "../play/threes.js";
import { cardName, passText } from "../play/words.js";
import { tried } from "../review/film.js";
import { complain, showNote } from "../review/notes.js";
import { costOf } from "../review/words.js";

/** @import { Threes } from "../play/threes.js" */
/** @import { Option, Step, Table } from "../review/shapes.js" */
/**
 * @typedef {object} Problem
 * @property {string} id
 * @property {Table} table
 * @property {Option[]} options
 * @property {Step[]} plan
 * @property {Table} after the plan, with no new card shown
 * @property {string} tempting
 * @property {number} tempting_cards
 * @property {string} reason
 * @property {Threes | null} threes
 */

const STEP_MS = 700;

await loadDeck();

const setup = JSON.parse(byId("board").dataset.setup ?? "");
const board = new Board(byId("board"), setup.layout);
const onward = /** @type {HTMLButtonElement} */ (byId("onward"));

/** @param {number} lost_cards */
const priced = (lost_cards) =>
  costOf({ lost_cards, lost_cents: Math.round(lost_cards * setup.per_card_cents) });

/**
 * @param {Table} table
 * @param {Option} [option]
 */
function doing({ piles, card_ids }, option) {
  if (!option || option.card === null) return "Drawing";
  const [pile] = option.move.split("-");
  return `Moving the ${cardName(piles[pile][card_ids[pile].indexOf(option.card)])}`;
}

class Lesson {
  isForced = false;
  /** Whether a move is wanted. */
  isPlaying = false;
  /** @type {Problem[]} one that is missed goes to the back */
  #left = setup.problems;
  /** @type {Problem} */
  #problem = setup.example;
  #isSignedIn = setup.is_signed_in;

  get takesInput() {
    return this.isPlaying;
  }

  get state() {
    return { ...this.#problem.table, options: this.#problem.options };
  }

  begin() {
    if (setup.is_begun) return this.#next();
    this.#set(setup.example, "An example");
    pointOut(board, "is-hinted", this.#problem.plan[0]);
    this.#offer("Show me", async () => {
      const { table, options, tempting, tempting_cards, reason } = this.#problem;
      const deed = doing(
        table,
        options.find(({ move }) => move === tempting),
      );
      showNote({
        title: reason,
        text: `${deed} instead would lose about ${priced(tempting_cards)} in this position.`,
      });
      await this.#playOut();
      this.#offer("Now you try", () => this.#next());
    });
  }

  /**
   * As a game's: resolves to whether there was such a move, or to null if none is wanted.
   * @param {(options: Option[], table: Table, unsettled: Set<string>) => Option | null} choose
   */
  async play(choose) {
    if (!this.isPlaying) return null;
    const option = choose(this.#problem.options, this.state, new Set());
    if (option) this.#answer(option).catch((error) => this.#askAgain(error));
    return Boolean(option);
  }

  #next() {
    if (this.#left.length === 0) {
      showNote({ title: `All ${setup.total} solved.`, text: "Now use it in a real deal." });
      onward.hidden = true;
      byId("following").hidden = false;
      return byId("following").focus();
    }
    this.#set(this.#left[0], `${setup.total - this.#left.length} of ${setup.total} solved`);
    showNote({
      title: "Your move.",
      text: "Tap a card or the stock. To bring a card back from a foundation, drag it.",
    });
    write(onward, "Next");
    this.isPlaying = true;
    keyboard.focus();
  }

  /**
   * @param {Problem} problem
   * @param {string} place
   */
  #set(problem, place) {
    this.#problem = problem;
    board.jump(this.state);
    for (const ring of ["is-hinted", "is-slip"]) pointOut(board, ring);
    write(byId("place"), `${place} · ${passText(problem.table)}`);
    offerThrees(byId("threes"), problem.threes);
  }

  /** @param {Option} option */
  async #answer(option) {
    const problem = this.#problem;
    this.isPlaying = false;
    board.draw(tried(problem.table, option));
    if (!this.#isSignedIn) await withFreshToken(() => becomeGuest());
    this.#isSignedIn = true;
    const body = { position: problem.id, move: option.move };
    const marking = await withFreshToken(() => post(`/lessons/${setup.key}/answers`, body));
    if (marking.verdict === "idle") {
      showNote({
        title: "That does little harm.",
        text: "But the habit asks for another move. Try again.",
      });
      await sleep(STEP_MS);
      return this.#askAgain();
    }
    this.#left = this.#left.slice(1);
    if (marking.verdict === "right") {
      showNote({ title: "Yes.", text: `The coach agrees: “${problem.reason}”` });
      await this.#playOut();
      return this.#offer("Next", () => this.#next());
    }
    this.#left.push(problem);
    const title = `${doing(problem.table, option)} loses about ${priced(Number(marking.lost_cards))}.`;
    showNote({ title, text: `Better: ${problem.reason} You will get another try.` });
    await sleep(STEP_MS);
    board.draw(this.state);
    pointOut(board, "is-slip", option);
    pointOut(board, "is-hinted", problem.plan[0]);
    this.#offer("Next", () => this.#next());
  }

  /** @param {unknown} [error] that kept the answer from being marked */
  #askAgain(error) {
    board.draw(this.state);
    this.isPlaying = true;
    if (error) complain(error);
  }

  async #playOut() {
    let { table } = this.#problem;
    pointOut(board, "is-hinted");
    for (const step of this.#problem.plan) {
      table = tried(table, step);
      board.draw(table);
      if (!isCalm()) await sleep(STEP_MS);
    }
    board.draw(this.#problem.after);
  }

  /**
   * @param {string} label
   * @param {() => unknown} action
   */
  #offer(label, action) {
    write(onward, label);
    onward.disabled = false;
    onward.focus({ preventScroll: true });
    onward.onclick = () => {
      onward.disabled = true;
      action();
    };
  }
}

const lesson = new Lesson();
const screen = {
  tell: (/** @type {string} */ text) => write(byId("note-text"), text),
  say: (/** @type {string} */ text) => write(byId("spoken"), text),
};
applyLook(board);
listenToPointer(board, lesson, screen);
const keyboard = new Keyboard(board, lesson, screen, {});
lesson.begin();
