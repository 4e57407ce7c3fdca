// Keeps one playthrough in step with the server, one request at a time.
//
// Input joins a queue as an intent. It is shown at once if the forecast is sure of it, and otherwise
// waits to be matched against the legal moves. So fast input is not lost, and is never applied to a
// table that it does not fit. Moves that are shown but not yet sent go in one request.

import { Courier } from "../lib/courier.js";
import { MoveQueue } from "../lib/move-queue.js";
import { fetchPlaythrough, isOutOfDate } from "../lib/playthroughs.js";
import { Unanswered, get } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { keepUnsent } from "../lib/unsent.js";
import { Forecast } from "./forecast.js";
import { HIDDEN } from "./geometry.js";

const OVERTAKEN = "This deal was played elsewhere. The table is up to date.";
const PATIENCE_MS = 1000;
const DRAWS_SLOWER = 2; // than cards going home, so that each three can be seen
const FORCED_SLOWER = 4; // watching is all there is to a game with no choices

const asChange = (steps) => ({ action: "moves", body: { moves: steps.map(({ move }) => move) }, steps });

export class Game {
  /** The server's last answer, or null before the first deal. */
  state = null;
  sendsSafeCards = false;
  /** Whether the game never has more than one move. */
  isForced = false;
  /** The time played so far, which goes with each change. */
  seconds = () => undefined;
  /** The device's own dealer, which answers for any state that `is_here`. */
  own = null;
  #layout;
  #view;
  // Of {task, done}; a move also has `choose`, and `option` once it is shown.
  #queue = new MoveQueue({
    send: (next) => next.task(next.done, next),
    recover: (error) => this.#recover(error),
    automatic: () => this.#automatic(),
    onSettled: (next) => next.done?.(null),
    onBusy: (isBusy) => this.#view.busy(isBusy),
  });
  courier = new Courier(
    () => this.#queue.waiting.flatMap(({ change, option }) => change ?? (option ? asChange([option]) : [])),
    (trouble) => {
      this.#isCutOff = trouble !== null;
      this.#dropUnshownIfCutOff();
      this.#view.trouble(trouble);
    },
  );
  #forecast = null; // while moves are in flight
  #isCutOff = false;
  #sweeping = false;
  #holdsBack = false; // a card that the player took back must not fly straight up again
  #halted = false; // after a failure, automatic moves must not retry in a tight loop
  #seen = new Map();

  /**
   * `view` has `guess(table)` for a table not yet confirmed, `confirm(state, before, cause, table)`,
   * `tell(message)`, `busy(isBusy)`, `waiting(isSlow)`, `trouble(kind)`, and `pace()`, the
   * milliseconds between automatic moves.
   */
  constructor(layout, view) {
    this.#layout = layout;
    this.#view = view;
  }

  get isPlaying() {
    return this.state?.status === "playing";
  }

  get takesInput() {
    return this.isPlaying && !this.#sweeping && !this.#isCatchingUp;
  }

  /** An earlier page's moves must be answered before any is made on top of them. */
  get #isCatchingUp() {
    return this.#queue.unconfirmed.some(({ change }) => change);
  }

  /** Turns to the playthrough that `fetchState` gives. Resolves to whether it came. */
  open(fetchState, cause) {
    return this.#enqueue(async (done) => {
      const { state, changes, isOvertaken } = await this.#awaited(fetchState().then((given) => (given.is_here ? { state: given, changes: [] } : this.courier.resume(given))));
      this.#seen.clear();
      this.#holdsBack = this.#halted = false;
      this.#accept(state, state.moves_made && cause === "deal" ? "resume" : cause);
      if (isOvertaken) this.#view.tell(OVERTAKEN);
      for (const change of changes) {
        this.#queue.add({ change, task: async () => this.#accept(await this.#send(change), "move") });
      }
      if (changes.length) this.#view.guess(this.#foresee(this.#shownAhead()).table);
      done(true);
    });
  }

  /**
   * `choose(options, table, unsettled)` picks a legal move, or nothing; `unsettled` is the set of
   * piles whose options are out of date. Resolves as soon as the card moves: to true, to false if
   * there was no such move, or to null if the intent was dropped.
   */
  play(choose) {
    if (!this.takesInput) return Promise.resolve(null);
    const task = async (done, { option }) => {
      if (!this.isPlaying) return;
      option ??= choose(this.state.options, this.state, new Set());
      done(Boolean(option));
      if (option) await this.#move(option);
    };
    const moved = this.#enqueue(task, choose);
    this.#showAhead();
    this.#dropUnshownIfCutOff();
    return moved;
  }

  /** Makes these moves in one request and shows them one by one, if `fits(state)` when their turn comes. */
  playSteps(steps, fits) {
    if (!this.takesInput) return;
    this.#enqueue(async () => {
      if (!this.isPlaying || !fits(this.state)) return;
      this.#sweeping = true;
      try {
        await this.#sendAndShow(steps, this.#view.pace() * DRAWS_SLOWER);
      } finally {
        this.#sweeping = false;
      }
    });
  }

  undo(helped = false) {
    if (this.#sweeping || this.#isCatchingUp || !this.state) return;
    this.#enqueue(async () => {
      const { undo_refusal, can_undo, coached: wasHelped } = this.state;
      if (!can_undo) return this.#view.tell(undo_refusal);
      if (undo_refusal && !helped && !wasHelped) return this.#view.offerHelp();
      this.#holdsBack = true;
      this.#accept(await this.#send({ action: "undo", body: undo_refusal ? { helped: true } : {} }), "undo");
      if (this.state.coached && !wasHelped) this.#view.tell("You have seen a card ahead, so this deal now counts as helped.");
    });
  }

  redo() {
    if (!this.takesInput) return;
    this.#enqueue(async () => {
      if (!this.state.can_redo) return this.#view.tell("There is no move to redo.");
      this.#holdsBack = true;
      this.#accept(await this.#send({ action: "redo", body: {} }), "redo");
    });
  }

  restart() {
    if (this.state) this.open(() => this.#send({ action: "restart", body: {} }), "deal");
  }

  sendUp() {
    if (!this.takesInput) return;
    this.#enqueue(async () => {
      if (this.isPlaying && !(await this.#sweep())) {
        this.#view.tell(this.isForced ? "There is no move left." : "No card can go up now.");
      }
    });
  }

  /** Resolves to true once the deal is over. */
  end({ sendUp }) {
    return this.#enqueue(async (done) => {
      if (sendUp) await this.#sweep();
      if (this.isPlaying) this.#accept(await this.#send({ action: "end", body: {} }), "end");
      done(true);
    });
  }

  /** Resolves once the input before it has been played. */
  settled() {
    return this.#enqueue(async () => {});
  }

  /** Catches up with another tab or device. It holds up no move, and gives way to any. */
  async refresh() {
    const known = this.state;
    if (!known) return;
    const state = await (known.is_here ? this.own.refresh(known) : fetchPlaythrough(known).catch(() => null));
    if (!state?.id || this.state !== known || !this.#queue.isIdle) return;
    this.#halted = false;
    this.#accept(state, "refresh");
    this.settled();
  }

  #enqueue(task, choose) {
    return new Promise((done) => this.#queue.add({ task, done, choose }));
  }

  #automatic() {
    if (!this.isPlaying || this.#holdsBack || this.#halted) return null;
    if (this.state.certain_win) return { task: async () => (this.#halted = !(await this.#sweep())) };
    const safe = (this.sendsSafeCards || this.isForced) && this.state.options.find((option) => option.safe);
    if (!safe) return null;
    return {
      task: async () => {
        await sleep(this.#view.pace());
        if (this.#queue.waiting.length === 0) await this.#move(safe);
      },
    };
  }

  /** Sends a move, together with those behind it that are already shown. */
  async #move(first) {
    const shown = this.#queue.takeWhile(({ option }) => option);
    const options = [first, ...shown.map(({ option }) => option)];
    this.#forecast = this.#foresee(options.slice(0, -1));
    this.#holdsBack = this.#forecast.isFromFoundation(options.at(-1));
    this.#halted = false;
    if (!this.state.is_here) {
      this.#view.guess(this.#forecast.add(options.at(-1)));
      this.#showAhead();
    }
    try {
      this.#accept(await this.#send(asChange(options)), "move");
    } finally {
      this.#forecast = null;
    }
  }

  /** Shows queued moves in order, as far as the first that must wait for an answer. */
  #showAhead() {
    if (!this.#forecast || this.state.is_here) return;
    for (const next of this.#queue.waiting.filter(({ option }) => !option)) {
      next.option = next.choose && this.#forecast.pick(next.choose);
      if (!next.option) return;
      this.#view.guess(this.#forecast.add(next.option));
      this.courier.keep();
      next.done(true);
    }
  }

  #foresee(options = []) {
    const forecast = new Forecast(this.#layout, this.state, this.#seen);
    for (const option of options) forecast.add(option);
    return forecast;
  }

  /** Sends up cards until none can go, and says whether any did. */
  async #sweep() {
    const { revision } = this.state;
    this.#sweeping = true;
    try {
      while (this.isPlaying) {
        const { steps } = this.state.is_here ? this.own.sweep(this.state) : await this.#awaited(this.courier.ask(() => get(`/playthroughs/${this.state.id}/sweep`)));
        if (steps.length === 0) break;
        await this.#sendAndShow(steps, this.#view.pace());
        if (this.isForced) await sleep(this.#view.pace() * FORCED_SLOWER);
      }
    } finally {
      this.#sweeping = false;
    }
    return this.state.revision !== revision;
  }

  async #sendAndShow(steps, pace) {
    const answer = await this.#send(asChange(steps));
    this.#remember(answer);
    const forecast = this.#foresee();
    for (const step of pace ? steps : []) {
      this.#view.guess(forecast.add(step));
      if (!this.isForced) await sleep(pace);
    }
    this.#accept(answer, "move");
  }

  #send(change) {
    const dealer = this.state.is_here ? this.own : this.courier;
    return this.#awaited(dealer.send(this.state, { ...change, body: { seconds: this.seconds(), ...change.body } }));
  }

  #awaited(request) {
    const timer = setTimeout(() => this.#view.waiting(true), PATIENCE_MS);
    return request.finally(() => {
      clearTimeout(timer);
      this.#view.waiting(false);
    });
  }

  #accept(state, cause) {
    const before = this.state;
    this.state = state;
    this.#remember(state);
    this.#view.confirm(state, before, cause, this.#foresee(cause === "move" ? this.#shownAhead() : []).table);
  }

  /** The moves that this page or an earlier one has drawn, and that wait to be sent. */
  #shownAhead() {
    return this.#queue.waiting.flatMap(({ option, change }) => option ?? change?.steps ?? []);
  }

  #remember({ piles, card_ids }) {
    for (const [pile, faces] of Object.entries(piles)) {
      faces.forEach((face, index) => face !== HIDDEN && this.#seen.set(card_ids[pile][index], face));
    }
  }

  async #recover(error) {
    const before = this.state;
    const now = before?.is_here ? this.own.fetch(before) : before && (await this.#awaited(this.courier.fetch(before)).catch(() => before));
    this.#halted = now?.revision === before?.revision;
    // What was queued was meant for a table that did not come about.
    this.#dropWaiting();
    if (now) this.#accept(now, "refresh");
    if (error instanceof Unanswered) this.#view.tell(`${error.message} Try again in a moment.`);
    else this.#view.tell(isOutOfDate(error) && !this.#halted ? OVERTAKEN : error.message);
  }

  /** Taps on a table that seems frozen must not all be played when the server is back. */
  #dropUnshownIfCutOff() {
    if (!this.#isCutOff) return;
    for (const { done } of this.#queue.dropFrom(({ choose, option }) => choose && !option)) done?.(null);
  }

  #dropWaiting() {
    for (const { done } of this.#queue.dropWaiting()) done?.(null);
    if (this.state) keepUnsent(this.state, []);
  }
}
