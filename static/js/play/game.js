// Keeps one playthrough in step with the server, one request at a time.
//
// Input waits in a queue as an intent, which is matched against the legal moves only when its
// turn comes. So fast input is not lost, and is never applied to a table that it does not fit.

import { Refused, Unanswered, get, post } from "../api.js";
import { HIDDEN } from "./geometry.js";

const RECONNECT_MS = 2000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Game {
  /** The server's last answer, or null before the first deal. */
  state = null;
  sendsSafeCards = false;
  #stocks;
  #view;
  #queue = [];
  #busy = false;
  #sweeping = false;
  #holdsBack = false; // a card that the player took back must not fly straight up again
  #outOfStep = false;
  #reconnection;
  #seen = new Map();

  /**
   * `view` has `guess(state)` for a table not yet confirmed, `confirm(state, before, cause)`,
   * `tell(message)`, `busy(isBusy)`, and `pace()`, the milliseconds between automatic moves.
   */
  constructor(layout, view) {
    this.#stocks = new Set(layout.piles.filter((p) => p.role === "stock").map((p) => p.name));
    this.#view = view;
  }

  get isPlaying() {
    return this.state?.status === "playing";
  }

  get takesInput() {
    return this.isPlaying && !this.#sweeping;
  }

  /** Turns to the playthrough that `fetchState` gives. Resolves to whether it came. */
  open(fetchState, cause) {
    return this.#enqueue(async (done) => {
      const state = await fetchState();
      this.#seen.clear();
      this.#holdsBack = false;
      this.#accept(state, cause);
      done(true);
    });
  }

  /**
   * `choose(options, state)` picks a legal move, or nothing. Resolves as soon as the card moves:
   * to true, to false if there was no such move, or to null if the intent was dropped.
   */
  play(choose) {
    if (!this.takesInput) return Promise.resolve(null);
    return this.#enqueue(async (done) => {
      if (!this.isPlaying) return;
      const option = choose(this.state.options, this.state);
      done(Boolean(option));
      if (!option) return;
      const count = this.state.cards;
      await this.#move(option);
      this.#holdsBack = this.state.cards < count;
    });
  }

  undo() {
    if (this.#sweeping || !this.state) return;
    this.#enqueue(async () => {
      if (this.state.undo_refusal) return this.#view.tell(this.state.undo_refusal);
      this.#holdsBack = true;
      this.#accept(await this.#post("undo"), "undo");
    });
  }

  restart() {
    if (this.state) this.open(() => this.#post("restart"), "deal");
  }

  sendUp() {
    if (!this.takesInput) return;
    this.#enqueue(async () => {
      if (this.isPlaying && !(await this.#sweep())) this.#view.tell("No card can go up now.");
    });
  }

  /** Resolves to true once the deal is over. */
  end({ sendUp }) {
    return this.#enqueue(async (done) => {
      if (sendUp) await this.#sweep();
      if (this.isPlaying) this.#accept(await this.#post("end"), "end");
      done(true);
    });
  }

  /** Resolves once the input before it has been played. */
  settled() {
    return this.#enqueue(async () => {});
  }

  /** Catches up with another tab or device, or with a server that was out of reach. */
  refresh() {
    if (!this.state) return;
    this.#enqueue(async () => {
      const wasOutOfStep = this.#outOfStep;
      if (!(await this.#catchUp()) || !wasOutOfStep) return;
      this.#holdsBack = false;
      this.#view.tell("Connected again. The table is up to date.");
    });
  }

  #enqueue(task) {
    return new Promise((done) => {
      this.#queue.push({ task, done });
      if (!this.#busy) this.#work();
    });
  }

  async #work() {
    this.#busy = true;
    this.#view.busy(true);
    try {
      for (let next; (next = this.#queue.shift() ?? this.#automatic()); ) {
        await next.task(next.done).catch((error) => this.#recover(error));
        next.done?.(null);
      }
    } finally {
      this.#busy = false;
      this.#view.busy(false);
    }
  }

  #automatic() {
    if (!this.isPlaying || this.#holdsBack) return null;
    if (this.state.certain_win) return { task: async () => (this.#holdsBack = !(await this.#sweep())) };
    const safe = this.sendsSafeCards && this.state.options.find((option) => option.safe);
    if (!safe) return null;
    return {
      task: async () => {
        await sleep(this.#view.pace());
        if (this.#queue.length === 0) await this.#move(safe);
      },
    };
  }

  async #move({ move, shifts }) {
    this.#view.guess(this.#shifted(this.state, shifts));
    this.#accept(await this.#post("moves", { move }), "move");
  }

  /** Sends up cards until none can go, and says whether any did. */
  async #sweep() {
    const { revision } = this.state;
    this.#sweeping = true;
    try {
      while (this.isPlaying) {
        const { steps } = await get(`/playthroughs/${this.state.id}/sweep`);
        if (steps.length === 0) break;
        const answer = await this.#post("moves", { moves: steps.map((step) => step.move) });
        this.#remember(answer);
        let shown = this.state;
        for (const { shifts } of this.#view.pace() ? steps : []) {
          this.#view.guess((shown = this.#shifted(shown, shifts)));
          await sleep(this.#view.pace());
        }
        this.#accept(answer, "move");
      }
    } finally {
      this.#sweeping = false;
    }
    return this.state.revision !== revision;
  }

  #post(action, body) {
    const { id, revision } = this.state;
    return post(`/playthroughs/${id}/${action}`, { ...body, revision });
  }

  #accept(state, cause) {
    const before = this.state;
    this.state = state;
    this.#outOfStep = false;
    this.#remember(state);
    this.#view.confirm(state, before, cause);
  }

  #remember({ piles, card_ids }) {
    for (const [pile, faces] of Object.entries(piles)) {
      faces.forEach((face, index) => face !== HIDDEN && this.#seen.set(card_ids[pile][index], face));
    }
  }

  /** The table after some cards change piles. A card not seen yet stays face down for now. */
  #shifted(state, shifts) {
    const moving = new Set(shifts.map(([id]) => id));
    const [piles, card_ids] = [{}, {}];
    for (const [pile, ids] of Object.entries(state.card_ids)) {
      card_ids[pile] = ids.filter((id) => !moving.has(id));
      piles[pile] = state.piles[pile].filter((_, index) => !moving.has(ids[index]));
    }
    for (const [id, pile] of shifts) {
      card_ids[pile].push(id);
      piles[pile].push(this.#stocks.has(pile) ? HIDDEN : (this.#seen.get(id) ?? HIDDEN));
    }
    return { ...state, piles, card_ids, options: null };
  }

  async #recover(error) {
    if (!(error instanceof Refused || error instanceof Unanswered)) throw error;
    this.#holdsBack = true;
    const before = this.state;
    const isInStep = before !== null && (await this.#catchUp());
    // What was queued was meant for a table that did not come about.
    for (const { done } of this.#queue.splice(0)) done(null);
    if (before && !isInStep) this.#view.guess(before);

    if (error instanceof Refused) {
      const movedOn = error.status === 409 && this.state?.revision !== before?.revision;
      this.#view.tell(movedOn ? "This deal was played elsewhere. The table is up to date." : error.message);
    } else if (isInStep) {
      this.#view.tell("The connection dropped for a moment. The table is up to date.");
    } else {
      const advice = before ? "Your deal is kept. Trying again…" : "Try again in a moment.";
      this.#view.tell(`${error.message} ${advice}`, { stays: Boolean(before) });
    }
  }

  async #catchUp() {
    clearTimeout(this.#reconnection);
    try {
      this.#accept(await get(`/playthroughs/${this.state.id}`), "refresh");
      return true;
    } catch (error) {
      if (error instanceof Refused) return false;
      if (!(error instanceof Unanswered)) throw error;
      this.#outOfStep = true;
      this.#reconnection = setTimeout(() => this.refresh(), RECONNECT_MS);
      return false;
    }
  }
}
