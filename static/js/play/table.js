// @ts-check
// Takes a player's input to the dealer, in order, and the dealer's answers to the screen.
//
// Input joins a queue as an intent, and is matched against the legal moves when its turn comes. So
// fast input is not lost, and never lands on a table that it does not fit. While a dealer is slow,
// what is sure to happen is drawn ahead, and the moves among it go in one request.

import { MoveQueue } from "../lib/move-queue.js";
import { isOutOfDate } from "../lib/playthroughs.js";
import { Unanswered } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { ServerDealer } from "./server-dealer.js";
import { Shown } from "./shown.js";

/** @import { Change } from "../lib/unsent.js" */
/** @import { Forecast } from "./forecast.js" */
/** @import { Cause, Choose, Dealer, Setup, State, Step, View } from "./shapes.js" */

/**
 * @typedef {object} Intent
 * @property {(intent: Intent) => Promise<unknown>} run called when its turn comes
 * @property {(outcome: boolean | null) => void} [done] hears null if nothing else was decided
 * @property {Choose} [choose] for a move
 * @property {Change} [shown] what has been drawn of it
 * @property {State} [earlier] the table that an undo has been drawn as
 * @property {boolean} [isInherited] from an earlier page
 */

const OVERTAKEN = "This deal was played elsewhere. The table is up to date.";
const NOW_HELPED = "You have seen a card ahead, so your history marks this deal as a hint does.";
const DRAWS_SLOWER = 2; // than cards going up, so that each three can be seen
const FORCED_SLOWER = 4; // watching is all there is to a game with no choices

/**
 * @param {Step[]} steps
 * @returns {Change}
 */
const moving = (steps) => ({ action: "moves", body: { moves: steps.map((s) => s.move) }, steps });

/** @param {Intent[]} intents */
const stepsOf = (intents) =>
  /** @type {Step[]} */ (intents.flatMap(({ shown }) => shown?.steps ?? []));

export class Table {
  /** @type {State | null} the dealer's last answer */
  state = null;
  sendsSafeCards = false;
  /** @type {() => number | undefined} the time played so far, which goes with each change */
  seconds = () => undefined;
  #setup;
  #view;
  #own;
  #shown;
  /** @type {MoveQueue<Intent>} */
  #queue = new MoveQueue({
    send: async (intent) => void (await intent.run(intent)),
    recover: (error) => this.#recover(error),
    automatic: () => this.#automatic(),
    onSettled: (intent) => intent.done?.(null),
    onBusy: (isBusy) => this.#view.busy(isBusy),
  });
  server = new ServerDealer(
    () => this.#queue.waiting.flatMap(({ shown }) => shown ?? []),
    (trouble) => {
      this.#isCutOff = trouble !== null;
      this.#dropUnshownIfCutOff();
      this.#view.trouble(trouble);
    },
    (isSlow) => this.#view.waiting(isSlow),
  );
  /** @type {Forecast | null} while moves are on their way to a slow dealer */
  #forecast = null;
  #isCutOff = false;
  #isSweeping = false;
  // No automatic move follows a failure, or a card that the player took back.
  #isPaused = false;

  /**
   * @param {Pick<Setup, "layout" | "is_forced" | "has_free_undo">} setup
   * @param {View} view
   * @param {Dealer | null} own the device's dealer
   */
  constructor(setup, view, own) {
    this.#setup = setup;
    this.#view = view;
    this.#own = own;
    this.#shown = new Shown(setup.layout);
  }

  get isForced() {
    return this.#setup.is_forced;
  }

  get isPlaying() {
    return this.state?.status === "playing";
  }

  get takesInput() {
    return this.isPlaying && !this.#isOccupied;
  }

  /** @returns {Dealer} */
  get dealer() {
    return this.#dealerOf(this.#now);
  }

  /**
   * Turns to another playthrough. Resolves to true if it came.
   * @param {() => State | Promise<State>} fetchState
   * @param {"deal" | "resume"} cause
   */
  open(fetchState, cause) {
    return this.#enqueue(async ({ done }) => {
      const given = await fetchState();
      const { state, changes, isOvertaken } = await this.#dealerOf(given).resume(given);
      this.#shown = new Shown(this.#setup.layout);
      this.#isPaused = false;
      this.#accept(state, state.moves_made ? "resume" : cause);
      if (isOvertaken) this.#view.tell(OVERTAKEN);
      for (const shown of changes) {
        this.#queue.add({ shown, isInherited: true, run: () => this.#change(shown, "move") });
      }
      if (changes.length) this.#guess(this.#ahead());
      done?.(true);
    });
  }

  /**
   * Resolves as soon as the card moves: to true, to false if there was no such move, or to null if
   * the intent was dropped.
   * @param {Choose} choose
   */
  async play(choose) {
    if (!this.takesInput) return null;
    const moved = this.#enqueue(async (intent) => {
      if (!this.isPlaying) return;
      const step = stepsOf([intent])[0] ?? choose(this.#now.options, this.#now, new Set());
      intent.done?.(Boolean(step));
      if (!step) return;
      intent.shown = moving([step]);
      await this.#move(step);
    }, choose);
    this.#showAhead();
    this.#dropUnshownIfCutOff();
    return moved;
  }

  /**
   * Makes these moves in one request, and shows them one by one.
   * @param {Step[]} steps
   * @param {(state: State) => boolean} fits asked when their turn comes
   */
  playSteps(steps, fits) {
    this.#whilePlaying(async () => {
      const pace = this.#view.pace() * DRAWS_SLOWER;
      if (fits(this.#now)) await this.#sweeping(() => this.#sendAndShow(steps, pace));
    });
  }

  /** @param {boolean} [acceptsMark] the player has agreed that passing a new card is help */
  undo(acceptsMark = false) {
    if (!this.state || this.#isOccupied) return;
    const ahead = this.#queue.unconfirmed;
    const isPlainMove = ahead.at(-1)?.shown?.steps && !this.#shown.awaitsACard;
    const isSure = ahead.every(({ shown }) => shown) && (this.#setup.has_free_undo || isPlainMove);
    this.#enqueue(async (intent) => {
      const { undo_refusal, can_undo, coached } = this.#now;
      if (!can_undo) {
        if (intent.earlier) this.#guess(this.#now);
        return this.#view.tell(undo_refusal ?? "");
      }
      if (undo_refusal && !acceptsMark && !coached) return this.#view.offerHelp();
      if (!intent.earlier) this.#showUndo(intent);
      this.#isPaused = true;
      await this.#change({ action: "undo", body: undo_refusal ? { helped: true } : {} }, "undo");
      if (this.#now.coached && !coached) this.#view.tell(NOW_HELPED);
    });
    const waiting = this.#queue.waiting.at(-1);
    if (isSure && waiting) this.#showUndo(waiting);
  }

  redo() {
    this.#whilePlaying(async () => {
      if (!this.#now.can_redo) return this.#view.tell("There is no move to redo.");
      this.#isPaused = true;
      await this.#change({ action: "redo", body: {} }, "redo");
    });
  }

  restart() {
    if (this.state) this.open(() => this.#send({ action: "restart", body: {} }), "deal");
  }

  sendUp() {
    this.#whilePlaying(async () => {
      const refusal = this.isForced
        ? "There is no move left."
        : "No card can go to the foundations now.";
      if (!(await this.#sweep())) this.#view.tell(refusal);
    });
  }

  /**
   * Resolves to true once the deal is over.
   * @param {{sendUp: boolean}} first
   */
  end({ sendUp }) {
    return this.#enqueue(async ({ done }) => {
      if (sendUp) await this.#sweep();
      if (this.isPlaying) await this.#change({ action: "end", body: {} }, "end");
      done?.(true);
    });
  }

  /** Resolves once the input before it has been played. */
  settled() {
    return this.#enqueue(async () => {});
  }

  /** Catches up with another tab or device. It holds up no move, and gives way to any. */
  async refresh() {
    const known = this.state;
    const state = known && (await this.dealer.refresh(known));
    if (!state || this.state !== known || !this.#queue.isIdle) return;
    this.#isPaused &&= state.revision === known.revision;
    this.#accept(state, "refresh");
    this.settled();
  }

  /** The state, for code that runs only once there is one. */
  get #now() {
    return /** @type {State} */ (this.state);
  }

  /** An earlier page's moves must be answered before any is made on top of them. */
  get #isOccupied() {
    return this.#isSweeping || this.#queue.unconfirmed.some(({ isInherited }) => isInherited);
  }

  /**
   * @param {State} state
   * @returns {Dealer}
   */
  #dealerOf({ is_here }) {
    return (is_here && this.#own) || this.server;
  }

  /**
   * @param {Intent["run"]} run
   * @param {Choose} [choose]
   * @returns {Promise<boolean | null>}
   */
  #enqueue(run, choose) {
    return new Promise((done) => this.#queue.add({ run, done, choose }));
  }

  /** @param {() => Promise<void>} run */
  #whilePlaying(run) {
    if (this.takesInput) this.#enqueue(async () => this.isPlaying && run());
  }

  /** @returns {Intent | null} */
  #automatic() {
    if (!this.isPlaying || this.#isPaused) return null;
    const { certain_win, options } = this.#now;
    if (certain_win) return { run: async () => (this.#isPaused = !(await this.#sweep())) };
    const safe = (this.sendsSafeCards || this.isForced) && options.find((option) => option.safe);
    if (!safe) return null;
    const run = async () => {
      await sleep(this.#view.pace());
      if (this.#queue.waiting.length === 0) await this.#move(safe);
    };
    return { run };
  }

  /**
   * Sends a move, together with those behind it that are already shown.
   * @param {Step} first
   */
  async #move(first) {
    const steps = [first, ...stepsOf(this.#queue.takeWhile(({ shown }) => shown?.steps))];
    const last = steps[steps.length - 1];
    const forecast = this.#shown.foresee(this.#now, steps.slice(0, -1));
    this.#isPaused = forecast.isFromFoundation(last);
    const preview = this.dealer.preview?.(this.#now, first);
    if (preview) await this.#view.glimpse(preview);
    else {
      this.#forecast = forecast;
      forecast.add(last);
      this.#guess(this.#undoneTo() ?? forecast.table);
      this.#showAhead();
    }
    try {
      await this.#change(moving(steps), "move");
    } finally {
      this.#forecast = null;
    }
  }

  /** Draws the waiting moves in order, as far as the first that needs an answer. */
  #showAhead() {
    for (const intent of this.#queue.waiting.filter(({ shown }) => !shown?.steps)) {
      const option = intent.choose && this.#forecast?.pick(intent.choose);
      if (!option) return;
      intent.shown = moving([option]);
      this.#guess(this.#forecast?.add(option));
      this.server.keep();
      intent.done?.(true);
    }
  }

  /**
   * The next tap is aimed at where the cards were, so they must be there before the answer is.
   * @param {Intent} intent
   */
  #showUndo(intent) {
    const earlier = this.#shown.beforeLastMove;
    if (!earlier || this.dealer.preview) return;
    Object.assign(intent, { earlier, shown: { action: "undo", body: {} } });
    this.#guess(earlier);
    this.server.keep();
  }

  /** Sends up cards until none can go, and says whether any did. */
  async #sweep() {
    const { revision } = this.#now;
    await this.#sweeping(async () => {
      while (this.isPlaying) {
        const steps = await this.dealer.sweep(this.#now);
        if (steps.length === 0) break;
        await this.#sendAndShow(steps, this.#view.pace());
        if (this.isForced) await sleep(this.#view.pace() * FORCED_SLOWER);
      }
    });
    return this.#now.revision !== revision;
  }

  /** @param {() => Promise<void>} work during which the cards move by themselves */
  async #sweeping(work) {
    this.#isSweeping = true;
    await work().finally(() => (this.#isSweeping = false));
  }

  /**
   * @param {Step[]} steps
   * @param {number} pace
   */
  async #sendAndShow(steps, pace) {
    const answer = await this.#send(moving(steps));
    this.#shown.learnFaces(answer);
    const forecast = this.#shown.foresee(this.#now);
    for (const step of pace ? steps : []) {
      this.#guess(forecast.add(step));
      if (!this.isForced) await sleep(pace);
    }
    this.#accept(answer, "move");
  }

  /** @param {Change} change */
  #send(change) {
    const body = { seconds: this.seconds(), ...change.body };
    return this.dealer.send(this.#now, { ...change, body });
  }

  /**
   * @param {Change} change
   * @param {Cause} cause
   */
  async #change(change, cause) {
    this.#accept(await this.#send(change), cause);
  }

  /** @param {State} table */
  #guess(table) {
    this.#view.guess(this.#shown.note(table));
  }

  /**
   * @param {State} state
   * @param {Cause} cause
   */
  #accept(state, cause) {
    const before = this.state;
    this.state = state;
    if (cause === "refresh" && state.revision !== before?.revision) this.#shown.forgetTables();
    this.#shown.learnFaces(state);
    this.#view.confirm(state, before, cause, this.#shown.note(this.#ahead()));
  }

  /** The last answer, with whatever is drawn ahead of it. */
  #ahead() {
    return this.#undoneTo() ?? this.#shown.foresee(this.#now, stepsOf(this.#queue.waiting)).table;
  }

  #undoneTo() {
    return this.#queue.waiting.findLast(({ earlier }) => earlier)?.earlier;
  }

  /** @param {Error} error */
  async #recover(error) {
    const before = this.state;
    const now = before && (await this.dealer.fetch(before).catch(() => before));
    this.#isPaused = now?.revision === before?.revision;
    // What waits was meant for a table that did not come about.
    for (const { done } of this.#queue.dropWaiting()) done?.(null);
    if (now) this.#accept(now, "refresh");
    if (error instanceof Unanswered) this.#view.tell(`${error.message} Try again in a moment.`);
    else this.#view.tell(isOutOfDate(error) && !this.#isPaused ? OVERTAKEN : error.message);
  }

  /** Taps on a table that seems frozen must not all be played when the server is back. */
  #dropUnshownIfCutOff() {
    if (!this.#isCutOff || this.state?.is_here) return;
    for (const { done } of this.#queue.dropFrom((i) => i.choose && !i.shown)) done?.(null);
  }
}
